"""Reading one skill: YAML front matter, then markdown."""

import re
from dataclasses import dataclass
from pathlib import PurePath

import webencodings
import yaml

from annie.core.wire.fields import storable

LARGEST_FILE = 100_000
FOLDER_FILE = "skill.md"

_LONGEST = {"name": 64, "description": 2000, "kind": 64, "version": 64}
_MOST_TRIGGERS = 100
_FRONT_MATTER = re.compile(r"(\s*---+[ \t]*\n)(.*?)^(?:---+|\.\.\.)[ \t]*$(.*)", re.S | re.M)


class Broken(Exception):
    """The message completes "This file is not used: …"."""


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    text: str
    kind: str = "task"
    triggers: tuple[str, ...] = ()
    version: str = "1"

    def as_file(self) -> bytes:
        front = {"name": self.name, "description": self.description, "kind": self.kind}
        written = yaml.safe_dump(
            front | {"triggers": list(self.triggers), "version": self.version},
            sort_keys=False,
            allow_unicode=True,
        )
        return f"---\n{written}---\n{self.text}\n".encode()


def read_skill(file: str, content: bytes) -> Skill:
    """Raises `Broken`. Without a name, a skill takes that of its file or folder."""
    parts = _FRONT_MATTER.fullmatch(_decoded(content))
    if parts is None:
        raise Broken("it must open with front matter, between two lines of ---")
    opening, front, text = parts.groups()
    fields = _fields(front, opening.count("\n") + 1)
    given = {key: value for key in _LONGEST if (value := _one_line(fields, key))}
    if "description" not in given:
        raise Broken("its front matter has no description")
    if not text.strip():
        raise Broken("it has no instructions after its front matter")
    path = PurePath(file)
    given.setdefault("name", (path.name.lower() == FOLDER_FILE and path.parent.name) or path.stem)
    triggers = read_triggers(fields.get("triggers", fields.get("trigger", "")))
    return Skill(**given, triggers=triggers, text=text.strip())


def read_triggers(value: object) -> tuple[str, ...]:
    """A list, or one string with commas or line breaks between them."""
    listed = re.split(r"[,;\n]", value) if isinstance(value, str) else value
    if not isinstance(listed, list) or not all(isinstance(one, str) for one in listed):
        raise Broken("its triggers must be a list of phrases")
    if len(listed) > _MOST_TRIGGERS:
        raise Broken(f"it has more than {_MOST_TRIGGERS} triggers")
    return tuple(filter(None, map(_tidy, listed)))


def _decoded(content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise Broken(f"it is larger than {LARGEST_FILE:,} bytes")
    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise Broken("it is not UTF-8 text; save it as UTF-8") from None
    return re.sub(r"\r\n?", "\n", storable(text))


def _fields(front: str, first_line: int) -> dict[str, object]:
    try:
        # This loader builds no objects and leaves scalars as written: 1.10 stays "1.10".
        loaded = yaml.load(front, yaml.BaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        line = first_line + (mark.line if mark else 0)
        advice = "; put a value that holds a colon in quotes" * ("mapping values" in str(error))
        raise Broken(f"line {line} is not valid YAML ({error.problem}){advice}") from None
    except (yaml.YAMLError, RecursionError, ValueError):
        raise Broken("its front matter is not valid YAML") from None
    if not isinstance(loaded, dict):
        raise Broken("its front matter must be lines of `key: value`")
    return {key.lower(): value for key, value in loaded.items()}


def _one_line(fields: dict[str, object], key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise Broken(f"its {key} must be text; put it in quotes")
    if len(value) > _LONGEST[key]:
        raise Broken(f"its {key} is longer than {_LONGEST[key]:,} characters")
    return _tidy(value)


def _tidy(text: str) -> str:
    return " ".join(storable(text).split())
