"""Who is speaking to whom, from what was said before. Voices often have no names."""

import re
from dataclasses import dataclass
from datetime import timedelta

from spacy.tokens import Token

from annie.core.wire.findings import Direction
from annie.core.wire.segments import Segment
from annie.core.words import fold, folded_words
from annie.worker.promises.acts import Act, is_person
from annie.worker.promises.lexicon import FILLERS, KIN, spoken
from annie.worker.understanding.scene import Scene

IN_SIGHT = 12
"""Earlier turns that count. Live speech comes with this many, so an import may use no more."""

_NOT_PEOPLE = spoken(
    r"tv|television|radio|podcast|youtube|narrator|announcer|presenter|advert|assistant|annie"
    r"|chatgpt|claude|gemini|copilot|alexa|siri|\w*bot"
)
_SELLING = spoken(
    r"(?:order|call|buy|book|subscribe|sign up|switch|join|apply) (?:now|today)|guaranteed?|viewers"
    r"|listeners|stay (?:tuned|with us)|after (?:the|this|these) (?:break|news|messages)|elected"
    r"|(?:next|this|today's) (?:episode|video)|next week's show|free (?:delivery|shipping|trial)"
    r"|money back|terms and conditions|in the description|ladies and gentlemen|coming up|the nation"
)
_WATCHING = spoken(
    r"tv|telly|television|radio|podcast|netflix|episode|serial|(?:you|we)(?:'re| are)? watching"
    r"|the (?:remote|volume)|turn (?:it|that|this) (?:up|down|off)|this (?:show|film|movie|ad)"
)
_REPLY_WITHIN = timedelta(minutes=5)


@dataclass(frozen=True)
class Parties:
    direction: Direction
    promiser: str | None = None
    promisee: str | None = None
    doubt: float = 0
    """That the voice is anyone in the owner's life."""


def can_promise(scene: Scene, turn: Segment) -> bool:
    """Documents, broadcasts and assistants undertake nothing."""
    if scene.is_owners(turn):
        return True
    if turn.origin == "outside" and turn.speaker is None:
        return False
    return not (_NOT_PEOPLE.fullmatch(turn.speaker or "") or _NOT_PEOPLE.fullmatch(turn.source))


def earlier_turns(scene: Scene, place: int, count: int = IN_SIGHT) -> list[Segment]:
    """Latest first."""
    return scene.turns[max(0, place - count) : place][::-1]


def same_voice(scene: Scene, one: Segment, other: Segment) -> bool | None:
    """None if there is no telling."""
    if scene.is_owners(one) or scene.is_owners(other):
        return scene.is_owners(one) and scene.is_owners(other)
    return None if one.speaker is None and other.speaker is None else one.speaker == other.speaker


def same_name(one: str, other: str) -> bool:
    return not set(folded_words(one)).isdisjoint(folded_words(other))


def parties_to(scene: Scene, place: int, act: Act, asker: Segment | None) -> Parties:
    turn, earlier = scene.turns[place], earlier_turns(scene, place)
    called = _called(scene, place, act) if act.speech.turn is turn else None
    if scene.is_owners(turn):
        return Parties("by_owner", promisee=_owners_promisee(scene, place, act, asker, called))
    promiser = scene.speaker_of(turn)
    doubt = 0 if promiser else _doubt(scene, place, act)
    if called and any(name[:3] == fold(called)[:3] for name in folded_words(scene.settings.owner)):
        return Parties("to_owner", promiser)
    if called and called.lower() not in KIN and not (asker and scene.is_owners(asker)):
        return Parties("between_others", promiser, _in_full(scene, place, called), doubt)
    if asker:
        direction: Direction = "to_owner" if scene.is_owners(asker) else "between_others"
        return Parties(direction, promiser, scene.speaker_of(asker), doubt)
    has_spoken = any(scene.is_owners(one) for one in earlier)
    # Whoever opens a conversation in the owner's hearing is most likely speaking to the owner.
    opens = all(same_voice(scene, turn, one) is not False for one in earlier)
    is_answered = any(scene.is_owners(one) for one in scene.turns[place + 1 : place + 4])
    says_you = any(token.lower_ in ("you", "your") for token in act.speech.sentence_of(act.opening))
    is_to_owner = has_spoken or is_answered or (opens and says_you and turn.origin != "outside")
    return Parties("to_owner" if is_to_owner else "between_others", promiser, doubt=doubt)


def _owners_promisee(
    scene: Scene, place: int, act: Act, asker: Segment | None, called: str | None
) -> str | None:
    if asker:
        return scene.speaker_of(asker) or called
    if called and called.lower() not in KIN:
        return _in_full(scene, place, called)
    hearers = (one for one in earlier_turns(scene, place) if not scene.is_owners(one))
    hearer = next(filter(None, map(scene.speaker_of, hearers)), called)
    named = next((t for t in act.words[1:5] if is_person(t) and _receives(t)), None)
    if named is not None and not any(token.lower_ == "you" for token in act.words):
        is_name = named.pos_ == "PROPN" or named.lower_ in KIN
        name = " ".join(
            t.text
            for t in named.doc[named.i : named.i + 2]
            if t == named or (t.is_title and t.pos_ == "PROPN" and t.i not in act.speech.timed)
        )
        return _in_full(scene, place, name.title()) if is_name else hearer
    return hearer


def _receives(token: Token) -> bool:
    is_possessive = token.i + 1 < len(token.doc) and token.nbor().tag_ == "POS"
    return not is_possessive and token.nbor(-1).lower_ not in (
        "with",
        "from",
        "at",
        "in",
        "on",
        "up",
        "your",
    )


def _in_full(scene: Scene, place: int, name: str) -> str:
    names = filter(None, map(scene.speaker_of, earlier_turns(scene, place)))
    return next((full for full in names if same_name(full, name)), name)


def _called(scene: Scene, place: int, act: Act) -> str | None:
    """A name said in address: just before the clause, or alone just after it."""
    speech = act.speech
    names = [
        scene.settings.owner,
        *filter(None, map(scene.speaker_of, earlier_turns(scene, place))),
    ]
    known = {word for name in names for word in folded_words(name)} - {"you", "the", "will"}
    sentence = speech.sentence_of(act.opening)
    edges = (speech.doc[sentence.start : act.opening.i], speech.tail(act.words))
    for edge in edges:
        first_part = re.split(r",(?= \w+ \w+)", edge.text)[0] if edge is edges[0] else edge.text
        said = [
            token
            for token in edge[:8]
            if token.idx < edge.start_char + len(first_part)
            and token.is_alpha
            and token.lower_ not in FILLERS | {"and", "hey", "hi", "sorry"}
            and token.i not in speech.timed
        ]
        if len(said) == 1 and (fold(said[0].text) in known or _is_name(said[0])):
            return said[0].text.title()
    return None


def _is_name(token: Token) -> bool:
    return token.lower_ in KIN or (token.pos_ == "PROPN" and not token.is_upper)


def _doubt(scene: Scene, place: int, act: Act) -> float:
    """A nameless voice that the owner is not talking with may be a broadcast."""
    turn, earlier = scene.turns[place], earlier_turns(scene, place, 4)
    if _SELLING.search(turn.text):
        return 1
    nearby = [*earlier, *scene.turns[place + 1 : place + 2]]
    is_watching = any(_WATCHING.search(one.text) for one in nearby)
    with_owner = [
        one
        for one in nearby
        if scene.is_owners(one) and abs(one.said_at - turn.said_at) < _REPLY_WITHIN
    ]
    is_opening = not any(scene.is_owners(one) for one in earlier)
    is_everyday = act.is_errand and act.when is not None
    return 0.4 * is_watching + 0.15 * (not with_owner) + 0.15 * (is_opening and not is_everyday)
