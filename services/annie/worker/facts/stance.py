"""How far a speaker stands behind a clause: asserted, hedged, or not claimed at all."""

import re
from collections.abc import Sequence

from annie.worker.facts.sentences import Sentence

FACT, NOTE, NOTHING = 0.85, 0.45, 0.0

_REACH = 30


def _any_of(choices: str) -> re.Pattern[str]:
    alternatives = "|".join(choice.strip() for choice in choices.split(","))
    return re.compile(rf"(?<!\S)(?:{alternatives})(?!\S)")


_UNREAL = _any_of(
    r"""if, unless, whether, suppose, supposing, imagine\w*, pretend\w*, assum\w+, wish\w*, hop\w+,
    dream\w*, in case, as though, acts? like, let 's say, let us say, for example, for instance,
    one day, someday, wonder\w*, doubt\w*, deny, denie\w, lied?, thought, translate, role-?play,
    act as, make sure, until, yeah right, (?:nobody|no one|who) (?:says|said),
    (?:not|never) (?:\w+ )?(?:think|believe|say|said|sure|true|know|mean|like|that|as),
    in (?:the|this|that) (?:story|book|film|movie|novel|game|show|play)"""
)
_PENDING = _any_of("when, whenever, once, before, after, as soon as, where, how, what")
_HEDGED = _any_of(
    r"""think\w*, guess, believe\w*, reckon\w*, maybe, perhaps, probably, possibly, apparently,
    supposedly, seems?, heard, hear, rumou?r\w*, according, claim\w*, says?, said, told, tells,
    i mean, pretty sure, not sure, or something, or so, kind of, sort of, sometimes, tentatively"""
)
_JOKE = _any_of(
    """kidding, joking, jk, nobody ever, no one ever, just a joke, as if, in my dreams,
    in your dreams, yeah right, i wish"""
)
_SUPPOSED = _any_of("if, unless, or not")
_ASKS = re.compile(
    r"(?:(?:so|and|but|hey|okay|ok|well|wait|,) )*"
    r"(?:(?:do|does|did|is|are|was|were|am|can|could|would|should|has|have) (?:not )?"
    r"(?:i|you|he|she|we|they|it|my|your|the|that|this|NAME)\b"
    r"|(?:who|what|where|when|why|how|which) (?:\w+ )?(?:'s|is|are|was|do|does|did)\b)"
)
_BROADCAST = re.compile(
    r"\b(?:stay tuned|breaking news|our (?:viewers|listeners|sponsors?|correspondent|next guest)"
    r"|(?:call|order|buy|subscribe|book) (?:now|today)|after the break|brought to you by"
    r"|(?:tonight|previously|coming up|next time) on|welcome back to|this episode|reporting live"
    r"|you(?:'re| are) (?:watching|listening to)|terms and conditions|top story|in other news)\b",
    re.IGNORECASE,
)


def sounds_broadcast(text: str) -> bool:
    return _BROADCAST.search(text) is not None


def is_question(sentence: Sentence) -> bool:
    """Transcribers often leave the question mark out."""
    indices = range(min(len(sentence.terms), 8))
    opening = " ".join("NAME" if i in sentence.names else sentence.word(i) for i in indices)
    return "?" in "".join(sentence.words(len(sentence.terms) - 3, len(sentence.terms))) or bool(
        _ASKS.match(opening)
    )


def stance(sentence: Sentence, start: int, end: int, following: Sequence[Sentence] = ()) -> float:
    """The confidence in what is said from `start` to `end`, going by the words around it."""
    lead = sentence.words(start - _REACH, start)
    before, after = " ".join(lead), " ".join(sentence.words(end, end + _REACH))
    retort = " ".join(word for other in following[:1] for word in other.words(0, 6))
    quoted = (lead.count('"') + lead.count("“") + lead.count("”")) % 2
    if quoted or is_question(sentence) or _JOKE.search(f"{after} {retort}"):
        return NOTHING
    if _UNREAL.search(before.rpartition(" but ")[2]) or _SUPPOSED.search(after.split(" but ")[0]):
        return NOTHING
    if _PENDING.search(" ".join(lead[-1:])):
        return NOTHING
    own = " ".join(sentence.words(start, end + 5))
    hedged = _HEDGED.search(re.sub(r"\b(?:i|we) (?:said|told)", "", f"{before} {own}"))
    return NOTE if hedged else FACT
