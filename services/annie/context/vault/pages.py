"""The text of an entity's file.

Each line that Annie writes ends in a block id that is its checksum. So every other line is the
owner's, wherever it stands and whatever has become of the markers.
"""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from annie.context.graph.facts import capitalised, sentence
from annie.core.wire.entities import Entity, Fact, FactState, Source
from annie.core.words import folded_words

_YOURS = "## Your notes"
_RECENT = "## Last spoken of"
_HINT = "Write between the markers. A line such as “works at: Birch” outranks what was heard."
_HEADINGS: dict[FactState, str] = {
    "current": "## Facts",
    "note": "## Heard once",
    "overruled": "## Heard, but you said otherwise",
    "outdated": "## No longer so",
}
_PROPERTIES = ("id", "name", "type", "aliases", "evergreen", "placeholder", "last_mentioned")
_MOST_LISTED = 300
_LONGEST_QUOTE = 300
_LONGEST_LINE = 10_000

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n|\Z)", re.DOTALL)
_PROPERTY = re.compile(rf"(?:{'|'.join(_PROPERTIES)}): .*|---")
_ID = re.compile(r"^(?:<!-- annie:kept |id: ['\"]?)(owner|[0-9a-f]{24})\b", re.MULTILINE)
_KEPT = re.compile(r"annie:kept \w+((?: [0-9a-f]{8}\b)*)")
_MARKER = re.compile(r"(?:<!?-*\s?)?annie:(?:yours|end|kept \w+(?: [0-9a-f]{8}\b)*)\s?-*>?")
_SIGNATURE = re.compile(r" ?\^annie([0-9a-f]{8})\b")
_CITATION = re.compile(r"(?: · |(?<=^- ))[^·]*?, \d{4}-\d\d-\d\d: “.*”")
_LINK = re.compile(r"\[\[[^\[\]]*\]\]")
_MARKUP = re.compile(r"[\\`*_\[\]>#|~^$%=&{]|:(?=//)|(?<=www)\.|[\0-\x1f\x7f]")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BRACKETS = str.maketrans("[]<>", "()()")


@dataclass(frozen=True)
class Page:
    """What is the owner's in a file."""

    entity: str | None
    lines: list[str]
    kept: set[str]
    """Checksums of the owner's lines that were in the log when Annie last wrote the file."""
    properties: dict[Any, Any]

    @property
    def statements(self) -> dict[str, str]:
        """The lines that have words, by checksum."""
        return {checksum(line): line for line in self.lines if folded_words(line)}

    @property
    def is_edited(self) -> bool:
        return self.statements.keys() != self.kept


def checksum(line: str) -> str:
    return hashlib.sha256(line.strip().encode()).hexdigest()[:8]


def read_page(text: str) -> Page:
    text = "\n".join(text.replace("\0", "").splitlines())
    entity, kept = _ID.search(text), _KEPT.search(text)
    properties, body = _front_matter(text)
    lines = "\n".join(_owners_lines(body.lstrip("\n").splitlines()))
    return Page(
        entity=entity and entity[1],
        lines=re.sub(r"\n{3,}", "\n\n", lines).strip("\n").splitlines(),
        kept=set(kept[1].split()) if kept else set(),
        properties=properties,
    )


def write_page(
    entity: Entity,
    facts: Sequence[Fact],
    recent: Sequence[Source],
    page: Page,
    link: Callable[[str], str],
) -> str:
    """`link` gives the name of an entity's file, from its id."""
    properties = entity.model_dump(include=set(_PROPERTIES)) | {
        "name": entity.name.translate(_BRACKETS),
        "aliases": [alias.translate(_BRACKETS) for alias in entity.aliases],
        "last_mentioned": entity.last_mentioned.date(),
    }
    style: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": 10**6}
    front = yaml.safe_dump(properties | page.properties, default_flow_style=None, **style)
    parts = [
        f"---\n{front}---",
        f"# {_escaped(entity.name)}",
        _YOURS,
        _signed(_HINT),
        "\n".join(["<!-- annie:yours -->", *(page.lines or [""]), "<!-- annie:end -->"]),
    ]
    for state, heading in _HEADINGS.items():
        listed = [fact for fact in facts if fact.state == state]
        lines = [_signed(_line(entity, fact, link)) for fact in listed[:_MOST_LISTED]]
        if unlisted := len(listed[_MOST_LISTED:]):
            lines.append(_signed(f"- And {unlisted:,} older ones."))
        parts += [heading, "\n".join(lines)] * bool(lines)
    cited = {fact.segment for fact in facts}
    lines = [_signed(f"- {_cited(said)}") for said in recent if said.segment not in cited]
    parts += [_RECENT, "\n".join(lines)] * bool(lines)
    parts.append(f"<!-- annie:kept {' '.join([entity.id, *sorted(page.kept)])} -->\n")
    return "\n\n".join(parts)


def _line(entity: Entity, fact: Fact, link: Callable[[str], str]) -> str:
    def shown(entity_id: str | None, name: str) -> str:
        return f"[[{link(entity_id)}]]" if entity_id and entity_id != entity.id else _escaped(name)

    ends = shown(fact.subject_id, fact.subject), shown(fact.value_id, fact.value)
    said = capitalised(sentence(fact.relation, *ends))
    if fact.true_until:
        said += f" (until {fact.true_until:%Y-%m-%d})"
    source = next(source for source in fact.sources if source.segment == fact.segment)
    repeats = f" (said {len(fact.sources)} times)" * (len(fact.sources) > 1)
    return f"- {said}{repeats} · {_cited(source)}"


def _cited(said: Source) -> str:
    who = "You" if said.is_owner else _escaped(said.speaker or "Someone")
    quote = said.quote[:_LONGEST_QUOTE] + "…" * (len(said.quote) > _LONGEST_QUOTE)
    return f"{who}, {said.said_at:%Y-%m-%d}: “{_escaped(quote)}”"


def _escaped(heard: str) -> str:
    one_line = " ".join(heard.split())
    escaped = _MARKUP.sub(lambda mark: f"\\{mark[0]}" * mark[0].isprintable(), one_line)
    return escaped.replace("<", "&lt;")


def _signed(line: str) -> str:
    return f"{line} ^annie{_signature(line)}"


def _signature(line: str) -> str:
    """Blind to what tools change unasked: markup, and links to a file that was renamed."""
    return checksum("".join(folded_words(_LINK.sub(" ", line).replace("&lt;", ""))))


def _front_matter(text: str) -> tuple[dict[Any, Any], str]:
    """The owner's own properties, and the rest of the text."""
    if found := _FRONT_MATTER.match(text):
        try:
            properties = yaml.load(found[1], _LOADER)
        except Exception:  # A tag such as !!bool can raise any kind of error in the library.
            properties = None
        if isinstance(properties, dict):
            own = {key: value for key, value in properties.items() if key not in _PROPERTIES}
            return own, text[found.end() :]
    head, title, rest = text.partition("\n# ")
    if not title:
        return {}, text
    unread = [line for line in head.splitlines() if not _PROPERTY.fullmatch(line.strip())]
    return {}, "\n".join([f"# {rest}", *unread])


def _owners_lines(lines: list[str]) -> Iterator[str]:
    for line in lines[1:] if lines and lines[0].startswith("# ") else lines:
        if line.strip() in (_YOURS, _RECENT, *_HEADINGS.values()):
            continue
        if signature := _SIGNATURE.search(line):
            before, after = line[: signature.start()], line[signature.end() :]
            is_annies = _signature(before) == signature[1]
            # An edited fact is the owner's, but the speech that it quoted is not.
            line = after.strip() if is_annies else _CITATION.sub("", before) + after
        line, markers = _MARKER.subn("", line)
        if line.strip("<!-> ") or not (markers or signature or "<" in line or ">" in line):
            for start in range(0, len(line) or 1, _LONGEST_LINE):
                yield line[start : start + _LONGEST_LINE].rstrip()
