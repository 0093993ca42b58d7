"""Finding where the owner says that they did something today or yesterday, or are doing it."""

import re
from datetime import datetime, time, timedelta

from spacy.tokens import Doc, Token

from annie.core.ids import derived_id
from annie.core.wire.findings import Did
from annie.core.wire.segments import Segment
from annie.core.words import sentences
from annie.worker.habits.activities import Activity, activity_of
from annie.worker.habits.statements import statement_of
from annie.worker.understanding.scene import Scene

_PARTS = {"morning": (4, 12), "afternoon": (12, 17), "evening": (17, 24)}
_PART = re.compile(rf"(?i)\bthis ({'|'.join(_PARTS)})\b")
_YESTERDAY = re.compile(r"(?i)\b(?:yesterday|last night)\b")
_TAKEN_FOR_PRESENT = ("rang", "swam", "sang", "fed")
_HELPING = ("aux", "auxpass", "neg")
_HAVE, _AM = frozenset({"have", "'ve"}), frozenset({"am", "'m", "are", "'re"})


def doings_in(scene: Scene) -> list[Did]:
    told = [
        (turn, sentence, statement)
        for _, turn in scene.fresh()
        if scene.is_owners(turn) and _is_live(turn)
        for sentence in sentences(turn.text)
        if (statement := statement_of(sentence))
    ]
    parsed = scene.parser.pipe((statement for *_, statement in told), disable=["ner"])
    return [
        _finding(turn, sentence, activity, turn.said_at.astimezone(scene.settings.zone))
        for (turn, sentence, _), doc in zip(told, parsed, strict=True)
        for activity in activities_in(doc)
    ]


def activities_in(statement: Doc) -> list[Activity]:
    found = (activity_of(token) for token in statement if _is_owners_doing(token))
    return list(dict.fromkeys(filter(None, found)))


def _is_live(turn: Segment) -> bool:
    return turn.origin in ("owner", "overheard") and not turn.source.startswith("import:")


def _is_owners_doing(verb: Token) -> bool:
    if verb.pos_ not in ("VERB", "AUX") or verb.dep_ not in ("ROOT", "conj", "ccomp"):
        return False
    # "I walked the dog and fed the cat": the second has the first's subject, and its denial.
    chain = [verb]
    while chain[-1].dep_ == "conj" and not _subjects(chain[-1]):
        chain.append(chain[-1].head)
    first = chain[-1]
    if first.dep_ == "ccomp" and first.i > first.head.i:
        return False  # Reported. Before its head, it is only a clause that a comma ends.
    if not any(one.lower_ in ("i", "we") for s in _subjects(first) for one in (s, *s.conjuncts)):
        return False
    helpers = {one.lower_ for link in chain for one in link.children if one.dep_ in _HELPING}
    if verb.tag_ == "VBG":
        return bool(helpers) and helpers <= _AM and verb.lemma_ != "go"
    is_past = verb.tag_ in ("VBD", "VBN") or verb.lower_ in _TAKEN_FOR_PRESENT
    return is_past and helpers <= _HAVE


def _subjects(verb: Token) -> list[Token]:
    return [one for one in verb.children if one.dep_ in ("nsubj", "nsubjpass", "expl")]


def _finding(turn: Segment, sentence: str, activity: Activity, said_at: datetime) -> Did:
    """Told of later, it counts for its day and says nothing about the usual time."""
    done_at, timed = said_at, True
    if _YESTERDAY.search(sentence):
        done_at = datetime.combine(said_at.date() - timedelta(days=1), time(12), said_at.tzinfo)
        timed = False
    elif part := _PART.search(sentence):
        begins, ends = _PARTS[part[1].lower()]
        timed = begins <= said_at.hour < ends
    return Did(
        segment=turn.id,
        quote=sentence,
        habit=derived_id("habit", activity.key),
        activity=activity.phrase,
        done_at=done_at,
        timed=timed,
    )
