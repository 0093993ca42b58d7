"""Reading what the owner writes down, such as "works at: Birch"."""

import re
from dataclasses import dataclass

from annie.context.graph.projection import STATED
from annie.context.graph.ties import TIES
from annie.core.relations import RELATIONS
from annie.core.wire.findings import Claim, EntityType, Thing
from annie.core.words import folded_text, folded_words

_LONGEST_VALUE = 200
_DECORATION = re.compile(r"^(?:[-*+•>]\s+|\d{1,3}[.)]\s+|\[[ xX]\]\s+)+|\*\*|__")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_PAIR = re.compile(r"([^:：=\t]{1,40}?)(?>\s*(?:[:：]+|=|\t)\s*)(?=.*\w)(.+)")
_ENDED = re.compile(r"(?:no longer|not|former|formerly|ex) ")
_ASIDE = re.compile(r"\s+\(.*\)$")
_VALUE_TYPES: dict[str, EntityType] = {
    **dict.fromkeys(TIES, "person"),
    **dict.fromkeys(("works_at", "studies_at"), "organisation"),
    **dict.fromkeys(("lives_in", "comes_from", "located_in", "venue", "visited"), "place"),
}


def _labels() -> dict[str, str]:
    """A relation goes by its key, its phrase, and any word that asks for it."""
    asked = {word: key for key, one in reversed(RELATIONS.items()) for word in one.asked_by}
    phrases = {
        folded_text(re.sub(r"\{\w+\}(?:'s)?|\bis\b", "", relation.phrase)): key
        for key, relation in RELATIONS.items()
    }
    keys = {key.replace("_", " "): key for key in RELATIONS}
    plurals = {"children": "child", "allergies": "allergic_to", "hobbies": "plays"}
    return asked | phrases | plurals | {"date of birth": "birthday"} | keys


_LABELS = _labels()


@dataclass(frozen=True)
class Statement:
    relation: str
    value: str
    ended: bool = False

    def claim(self, subject: Thing, segment: str, quote: str) -> Claim:
        value, other = self.value, None
        if len(value) > _LONGEST_VALUE:  # The quote has the rest.
            value = value[: _LONGEST_VALUE - 1] + "…"
        if self.relation == "named":
            other = Thing(name=value, type=subject.type)
        elif kind := _VALUE_TYPES.get(self.relation):
            other = Thing(name=_ASIDE.sub("", value), type=kind)
        return Claim(
            segment=segment,
            quote=quote,
            subject=subject,
            relation=self.relation,
            value=value,
            object=other,
            ended=self.ended,
            confidence=STATED,
        )


def relation_called(label: str) -> str | None:
    plain = folded_text(label).removeprefix("my ").removeprefix("is ")
    return (_LABELS.get(plain) or _LABELS.get(plain.removesuffix("s"))) if plain else None


def statements_in(line: str) -> list[Statement]:
    """A line that names no relation is a note."""
    text = _LINK.sub(r"\1", _DECORATION.sub("", line.strip())).strip()
    pair = _PAIR.fullmatch(text)
    label = folded_text(pair[1]) if pair else ""
    ended = _ENDED.match(label)
    relation = relation_called(label[ended.end() :] if ended else label)
    if not (pair and relation and folded_words(pair[2])):
        return [Statement("note", text or line.strip())]
    if relation == "note":
        return [Statement("note", pair[2])]
    values = [pair[2]] if RELATIONS[relation].single else _listed(pair[2], relation)
    return [Statement(relation, value.strip(' ."“”'), bool(ended)) for value in values]


def _listed(values: str, relation: str) -> list[str]:
    """Though "Ada and Ben" are two people, "fish and chips" is one dish."""
    if relation in TIES:
        values = re.sub(r"(?<!\s)\s+(?:and|&)\s+", ", ", values)
    outside_brackets = re.findall(r"(?:\([^()]*\)|[^,;])+", values)
    listed = (value.strip().removeprefix("and ") for value in outside_brackets)
    return [value for value in listed if folded_words(value)]
