"""The mentions and claims of a passage."""

from collections.abc import Iterator
from itertools import takewhile

from annie.core.wire.findings import Claim, Mention
from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Passage
from annie.core.words import sentences, words
from annie.worker.facts.cast import Cast
from annie.worker.facts.clauses import clauses_of
from annie.worker.facts.drafts import Draft
from annie.worker.facts.mentions import mentions_in
from annie.worker.facts.referents import Referent
from annie.worker.facts.replies import restated
from annie.worker.facts.sentences import Sentence
from annie.worker.facts.sieve import is_worth_parsing
from annie.worker.facts.stance import FACT, NOTE, NOTHING, is_question, sounds_broadcast, stance
from annie.worker.facts.statements import statements_of
from annie.worker.facts.ties import ties_in
from annie.worker.understanding.scene import Scene

_TOLD = 1.0
"""The confidence in what the owner types."""


def read_facts(scene: Scene) -> list[Mention | Claim]:
    cast = Cast(scene)
    found: list[Mention | Claim] = list(_speakers(cast, scene))
    if scene.settings.language != "en":
        return found
    places = {
        place
        for place, turn in scene.fresh()
        if is_worth_parsing(turn, cast.voices(place))
        and not cast.is_machine(turn)
        and not _is_on_air(cast, place)
    }
    cast.parse(sorted(places))
    for place, _ in scene.fresh():
        parsed = cast.sentences(place) if place in places else []
        own = [finding for sentence in parsed for finding in _read(cast, sentence)]
        is_stated = any(isinstance(finding, Claim) for finding in own)
        found += own if is_stated else _answered(cast, scene, place) or own
    return found


def _answered(cast: Cast, scene: Scene, place: int) -> list[Mention | Claim]:
    """The statement is read in the reply's place, and the reply's own words are the quote."""
    if not (statement := restated(cast, place)):
        return []
    *earlier, reply = cast.lately(place)
    passage = Passage(turns=[*earlier, reply.model_copy(update={"text": statement})], fresh=[])
    retold = Cast(Scene(passage, scene.settings, scene.parser))
    found = [one for said in retold.sentences(len(earlier)) for one in _read(retold, said)]
    if not any(isinstance(finding, Claim) for finding in found):
        return []
    quote = sentences(reply.text[:200])[0]
    return [
        one.model_copy(update={"quote": quote, "rests_on": sorted({*one.rests_on, earlier[-1].id})})
        for one in found
    ]


def _speakers(cast: Cast, scene: Scene) -> Iterator[Mention]:
    seen = set()
    for _, turn in scene.fresh():
        speaker = cast.speaker(turn)
        if speaker and speaker not in seen and (said := words(turn.text[:200])):
            seen.add(speaker)
            quote = turn.text[said[0].start : said[0].end]
            yield Mention(segment=turn.id, quote=quote, thing=speaker, speaks=True)


def _is_on_air(cast: Cast, place: int) -> bool:
    """Whether it is in a run of nameless voices, one of which gave itself away as a broadcast."""
    run = takewhile(lambda turn: cast.speaker(turn) is None, reversed(cast.lately(place)))
    return any(sounds_broadcast(turn.text) or _is_a_set(turn) for turn in run)


def _is_a_set(turn: Segment) -> bool:
    return (turn.speaker or "").casefold() in ("tv", "television", "radio")


def _read(cast: Cast, sentence: Sentence) -> list[Mention | Claim]:
    phrases = cast.phrases(sentence)
    drafts = [draft for phrase in phrases for draft in ties_in(cast, sentence, phrase)]
    for clause in clauses_of(sentence, phrases):
        drafts += statements_of(cast, sentence, clause)
    claims = {
        (claim.subject, claim.relation, claim.value, claim.ended): claim
        for draft in drafts
        if (claim := _claim(cast, sentence, draft))
    }
    return [*mentions_in(cast, sentence, phrases, list(claims.values())), *claims.values()]


def _claim(cast: Cast, sentence: Sentence, draft: Draft) -> Claim | None:
    other = draft.value if isinstance(draft.value, Referent) else None
    parties = [draft.subject, other] if other else [draft.subject]
    if other and other.thing.name == draft.subject.thing.name:
        return None
    if not cast.may_speak_of_owner(sentence.turn) and any(
        party.thing.reference != "named" for party in parties
    ):
        return None
    confidence = _confidence(cast, sentence, draft)
    is_passing = draft.passing and sentence.turn.origin != "owner"
    if is_passing or not all(party.sure for party in parties):
        confidence = min(confidence, NOTE)
    if confidence == NOTHING:
        return None
    return Claim(
        segment=sentence.turn.id,
        quote=sentence.quote(draft.start),
        rests_on=sorted({segment for party in parties for segment in party.rests_on}),
        subject=draft.subject.thing,
        relation=draft.relation,
        value=other.thing.name if other else str(draft.value)[:200],
        object=other.thing if other else None,
        ended=draft.ended,
        true_from=draft.true_from,
        confidence=confidence,
    )


def _confidence(cast: Cast, sentence: Sentence, draft: Draft) -> float:
    following = cast.sentences(sentence.place)[sentence.number + 1 : sentence.number + 2]
    confidence = stance(sentence, draft.start, draft.end, following)
    if draft.presupposed:
        is_asked = is_question(sentence) and sentence.at(draft.start - 1).lemma == "be"
        confidence = NOTHING if is_asked else FACT if confidence else NOTE
    if cast.speaker(sentence.turn) is None and not _is_in_conversation(cast, sentence.place):
        return min(confidence, NOTE)
    return _TOLD if confidence == FACT and sentence.turn.origin == "owner" else confidence


def _is_in_conversation(cast: Cast, place: int) -> bool:
    """A nameless voice that answers nobody may be a television, or the next table."""
    *earlier, turn = cast.lately(place, 2)
    return turn.origin != "outside" and any(cast.speaker(one) for one in earlier)
