"""Writes docs/reference.md from the code. With --check, fails if the file is out of date."""

import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openapi_documents
from typer.main import get_command

import annie
from annie.cli.main import app
from annie.core.creatures import Creature
from annie.core.settings import Settings, variable_name

REFERENCE = Path(__file__).parents[1] / "docs" / "reference.md"


def table(*rows: tuple[str, ...]) -> str:
    lines = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    lines.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def commands(group: Any, prefix: str = "annie") -> Iterator[tuple[str, str]]:
    for name, command in group.commands.items():
        options = [
            f"[{parameter.opts[0]}]"
            if parameter.opts[0][0] == "-"
            else parameter.metavar or parameter.name.upper()
            for parameter in command.params
        ]
        yield f"`{' '.join([prefix, name, *options])}`", command.help or ""
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")


def settings() -> Iterator[tuple[str, str, str]]:
    for name, field in Settings.model_fields.items():
        shown = (
            not field.default_factory
            and field.default not in (None, "")
            and "token" not in name
            and "secret" not in name
        )
        yield (
            f"`{variable_name(name)}`",
            f"`{field.default}`" if shown else "",
            field.description or "",
        )


def routes(service: str) -> Iterator[tuple[str, str, str]]:
    document = openapi_documents.document(**{service: ""})
    for path, methods in sorted(document["paths"].items()):
        for method, operation in methods.items():
            names = [one["name"] for one in operation.get("parameters", []) if one["in"] == "query"]
            for body in operation.get("requestBody", {}).get("content", {}).values():
                shape = body.get("schema", {}).get("$ref", "").rpartition("/")[2]
                names += document["components"]["schemas"].get(shape, {}).get("properties", {})
            takes = ", ".join(f"`{name}`" for name in names)
            yield f"`{method.upper()} {path}`", takes, operation.get("description", "")


def client() -> Iterator[tuple[str, str]]:
    for name, method in (item for part in annie.Annie.__mro__ for item in vars(part).items()):
        if not name.startswith("_") and method.__doc__:
            parameters = ", ".join(list(inspect.signature(method).parameters)[1:])
            yield f"`{name}({parameters})`", method.__doc__


def reference() -> str:
    sections = [
        "# Reference",
        "Generated from the code by `scripts/generate_reference.py`.",
        "## Commands",
        table(("Command", "Does"), *commands(get_command(app))),
        "## Settings",
        "Read from the environment, then from `annie.env` in the home. `annie up` applies changes.",
        table(("Variable", "Default", "Meaning"), *settings()),
        "## Routes",
        "Each service has its schema at `/openapi.json`. [HTTP and Python](api.md) has the rules.",
    ]
    for service in ("kernel", "context", "voice"):
        sections += [f"### {service}", table(("Route", "Takes", "Does"), *routes(service))]
    cards = [creature.card for creature in Creature]
    sections += [
        "## Python client",
        f"Public names: {', '.join(f'`{name}`' for name in dir(annie))}.",
        table(("Method of `Annie`", "Does"), *client()),
        "## Creatures",
        table(
            ("Creature", "Zone", "Service", "Process"),
            *((f"`{c.id}`", c.zone, c.service, c.process) for c in cards),
        ),
    ]
    return "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        REFERENCE.write_text(reference(), encoding="utf-8")
    elif REFERENCE.read_text(encoding="utf-8") != reference():
        sys.exit("docs/reference.md is out of date. Run scripts/generate_reference.py.")
