"""The promises that one turn makes, in its own words or by agreeing to a request."""

from dataclasses import dataclass
from itertools import islice

from spacy.tokens import Span

from annie.core.dates import When
from annie.core.ids import derived_id
from annie.core.wire.findings import BELIEVED, Promised
from annie.worker.promises import requests
from annie.worker.promises.acts import Act
from annie.worker.promises.antecedents import BRIEF, answers, request_before, when_added, when_meant
from annie.worker.promises.broadcasts import can_promise, doubt_of
from annie.worker.promises.deadlines import due_of, on_the_day_asked
from annie.worker.promises.frames import Undertaking, may_undertake, undertakings
from annie.worker.promises.markers import SOCIABLE
from annie.worker.promises.parties import Parties, parties_to, parties_to_undertaking
from annie.worker.promises.requests import Request
from annie.worker.promises.talk import Talk
from annie.worker.promises.topics import Topic, topic_of
from annie.worker.promises.weighing import is_asserted, is_deed, weigh_acceptance, weigh_undertaking
from annie.worker.promises.wording import says_nothing, wants_topic, wording_of

PLAUSIBLE = 0.3
_SUREST = 0.95
_CANDIDATE = 0.55
_MOST_IN_A_TURN = 40


@dataclass(frozen=True)
class _Draft:
    words: Span
    """Those of this turn that commit the speaker."""
    deed: Act
    """What is to be done: this turn's act, or the request's."""
    request: Request | None
    parties: Parties
    when: When | None
    confidence: float
    is_offer: bool = False


def promises_in(talk: Talk) -> list[Promised]:
    """Those that are at least plausible."""
    drafts = _drafts(talk)
    return [_promised(talk, one, place) for place, one in enumerate(drafts)] or _taken_up(talk)


def _drafts(talk: Talk) -> list[_Draft]:
    found = undertakings(talk.speech()) if may_undertake(talk.turn.text) else ()
    deeds = (one for one in found if is_asserted(one) and is_deed(one.act))
    drafts = (_undertaken(talk, one) for one in islice(deeds, _MOST_IN_A_TURN))
    plausible = [draft for draft in drafts if draft.confidence >= PLAUSIBLE]
    if not plausible and (accepted := _accepted(talk)) and accepted.confidence >= PLAUSIBLE:
        plausible = [accepted]
    return _without_asides(plausible)


def _without_asides(drafts: list[_Draft]) -> list[_Draft]:
    """Beside a deed, "I owe you" is its reason and "I'll let you know" is its end."""
    deeds = [
        draft
        for draft in drafts
        if draft.deed.implied != "owe" and not SOCIABLE.match(draft.deed.words.text)
    ]
    return deeds if any(draft.confidence >= BELIEVED for draft in deeds) else drafts


def _taken_up(talk: Talk) -> list[Promised]:
    """A "yes, please" says the offer before it again, with more confidence."""
    if not (talk.place and requests.takes_up_an_offer(talk.turn.text)):
        return []
    before = Talk(talk.scene, talk.place - 1)
    if talk.is_same_voice(before.turn) or not can_promise(before):
        return []
    return [
        (offer := _promised(before, draft, place)).model_copy(
            update={
                "segment": talk.turn.id,
                "quote": talk.speech().quote(talk.speech().doc[:30]),
                "rests_on": [*offer.rests_on, offer.segment],
                "confidence": round(draft.confidence + PLAUSIBLE, 2),
            }
        )
        for place, draft in enumerate(_drafts(before))
        if draft.is_offer and draft.confidence < BELIEVED
    ]


def _undertaken(talk: Talk, undertaking: Undertaking) -> _Draft:
    act = undertaking.act
    request = request_before(talk, reach=3, orders=True)
    request = request if request and is_deed(request.act) and answers(act, request) else None
    asked = request.act if request else None
    is_past = request is not None and request.asks_if_done
    when = on_the_day_asked(act.speech, act.when, asked.when if asked and not is_past else None)
    when = when_meant(talk, act, when)
    return _Draft(
        act.speech.doc[act.opening.i : act.words.end],
        asked if asked and act.is_pro_verb else act,
        request,
        parties_to_undertaking(talk, undertaking, asked.speech.turn if asked else None),
        when,
        _doubted(talk, act, weigh_undertaking(undertaking, when, was_asked=bool(request))),
        undertaking.frame.is_offer,
    )


def _accepted(talk: Talk) -> _Draft | None:
    text = talk.turn.text
    is_firm = requests.is_firm(text)
    may_answer = requests.may_assent(text) or len(text) <= BRIEF
    request = (
        request_before(talk, reach=4 if is_firm else 2, orders=is_firm) if may_answer else None
    )
    if request is None or not is_deed(request.act):
        return None
    speech, asked = talk.speech(), request.act
    if not (firmness := requests.acceptance(speech, request)):
        return None
    own = next(iter(speech.whens), None)
    when = on_the_day_asked(speech, own, asked.when) or when_added(talk, request)
    return _Draft(
        speech.doc[:30],
        asked,
        request,
        parties_to(talk, asked, asked.speech.turn),
        when,
        _doubted(talk, asked, weigh_acceptance(firmness, asked, when)),
    )


def _doubted(talk: Talk, act: Act, confidence: float) -> float:
    return round(min(confidence, _SUREST) - doubt_of(talk, act), 2)


def _topic(talk: Talk, draft: _Draft) -> Topic | None:
    if not wants_topic(draft.deed):
        return None
    turns = [talk.turn, *talk.earlier()]
    recent = [
        (talk.speech(turn), draft.parties.voices(bool(talk.is_same_voice(turn))))
        for turn in turns[turns.index(draft.deed.speech.turn) :][:4]
    ]
    asked = draft.request.act if draft.request else None
    return topic_of(draft.deed, None if asked is draft.deed else asked, recent)


def _promised(talk: Talk, draft: _Draft, ordinal: int) -> Promised:
    turn, speech, parties = talk.turn, talk.speech(), draft.parties
    topic = _topic(talk, draft)
    is_blank = says_nothing(draft.deed, topic.words if topic else None)
    is_hearsay = parties.direction == "to_owner" and talk.scene.is_owners(turn)
    voices = parties.voices(draft.deed.speech.turn is turn and not is_hearsay)
    due, all_day = due_of(draft.when, speech.said_at)
    lenders = {topic.segment} if topic else set()
    if draft.request:
        lenders.add(draft.request.act.speech.turn.id)
    return Promised(
        segment=turn.id,
        quote=speech.quote(draft.words),
        rests_on=sorted(lenders - {turn.id}),
        promise=derived_id("promise", turn.id, ordinal),
        what=wording_of(draft.deed, voices, topic.words if topic else None),
        verb=draft.deed.verb[:40],
        direction=parties.direction,
        promiser=parties.promiser,
        promisee=parties.promisee,
        due=due,
        all_day=all_day,
        confidence=min(draft.confidence, _CANDIDATE) if is_blank else draft.confidence,
    )
