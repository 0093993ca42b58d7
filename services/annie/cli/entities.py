"""`annie entities` and `annie profile`."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import typer
import webencodings

from annie import Annie, AnnieError, Entity, EntityDetail, Refused
from annie.cli.calling import client
from annie.cli.output import say
from annie.core.wire.entities import Source
from annie.core.words import fold

entities = typer.Typer()

Which = Annotated[str, typer.Argument(metavar="NAME", help="A name, an alias or an id.")]
Type = Annotated[str | None, typer.Option(help="person, place, organisation, event or topic.")]

_SHORT_ID = 8


@entities.callback(invoke_without_command=True)
def list_all(context: typer.Context) -> None:
    """List the people, places, organisations, events and topics that she knows."""
    if context.invoked_subcommand is None:
        list_entities()


@entities.command(name="list")
def list_entities(
    part: Annotated[str | None, typer.Argument(help="Part of a name.")] = None, type: Type = None
) -> None:
    """List entities, the most in mind first."""
    kind: Any = type
    with client() as annie:
        say("\n".join(map(_line, annie.entities(part, type=kind))) or "She knows of none.")


@entities.command()
def show(name: Which) -> None:
    """Show an entity's facts, each with the words that it rests on."""
    with client() as annie:
        _show(annie.entity(_id_of(annie, name)))


@entities.command()
def merge(name: Which, into: Which) -> None:
    """Make two entities one."""
    with client() as annie:
        say(_line(annie.merge_entities(_id_of(annie, name), _id_of(annie, into))))


@entities.command()
def split(
    name: Which,
    alias: Annotated[list[str] | None, typer.Option(help="A name that is another's.")] = None,
    segment: Annotated[list[str] | None, typer.Option(help="One that speaks of another.")] = None,
) -> None:
    """Move some mentions, with their facts, to a new entity. Options may be repeated."""
    with client() as annie:
        new = annie.split_entity(_id_of(annie, name), aliases=alias or (), segments=segment or ())
        say(_line(new))


@entities.command()
def rename(
    name: Which, to: Annotated[str | None, typer.Argument()] = None, type: Type = None
) -> None:
    """Correct an entity's name or type."""
    kind: Any = type
    with client() as annie:
        say(_line(annie.rename_entity(_id_of(annie, name), to, type=kind)))


def profile(
    file: Annotated[Path | None, typer.Argument(help="If left out, an invented one.")] = None,
) -> None:
    """Load your profile as evergreen facts, in place of the one before."""
    try:
        content = (file or files("annie.cli.demo") / "profile.txt").read_bytes()
        text, _ = webencodings.decode(content, "utf-8", errors="strict")
    except OSError as error:
        raise AnnieError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise AnnieError(f"{file} is not UTF-8 text. Save it again as UTF-8.") from None
    with client() as annie:
        seeded = annie.seed_profile(text, invented=file is None)
    whose = "Your profile" if file else "The invented profile"
    say(f"{whose} has {seeded.facts} facts, {seeded.added} of them new.")
    if seeded.withdrawn:
        say(f"Lines of the earlier profile that were withdrawn: {seeded.withdrawn}.")
    if seeded.notes:
        say(f"Lines kept as notes, for want of a relation: {', '.join(map(str, seeded.notes))}.")
    if not file:
        say("Loading your own withdraws it.")


def _id_of(annie: Annie, words: str) -> str:
    everyone = list(annie.entities())
    found = (
        [one for one in everyone if len(words) >= _SHORT_ID and one.id.startswith(words)]
        or [one for one in everyone if fold(one.name) == fold(words)]
        or list(annie.entities(called=words))
    )
    if len(found) > 1:
        raise AnnieError("\n".join(["Several go by that name. Give an id:", *map(_line, found)]))
    try:
        return found[0].id if found else annie.entity(words).id
    except Refused:
        raise AnnieError("She knows of none by that name. See `annie entities`.") from None


def _line(entity: Entity) -> str:
    aliases = f" ({', '.join(entity.aliases)})" * bool(entity.aliases)
    short = entity.id[:_SHORT_ID]
    return f"{short:<{_SHORT_ID}}  {entity.type:<12}  {entity.score:.2f}  {entity.name}{aliases}"


def _show(entity: EntityDetail) -> None:
    say(_line(entity), "bold")
    for fact in entity.facts:
        say(fact.text + f" ({fact.state})" * (fact.state != "current"))
        _quote(fact.sources)
    if entity.recent:
        say("Last spoken of")
        _quote(entity.recent)


def _quote(sources: list[Source]) -> None:
    for source in sources:
        said = f"{source.speaker or 'Someone'}, {source.said_at:%Y-%m-%d}: “{source.quote}”"
        say(f"    {said} [{source.segment}]", "dim")
