"""The promises that one turn makes, in its own words or by agreeing to a request."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from annie.core.dates import When, find_when
from annie.core.ids import derived_id
from annie.core.wire.findings import Promised
from annie.core.wire.segments import Segment
from annie.worker.promises import requests
from annie.worker.promises.acts import Act
from annie.worker.promises.frames import Undertaking, may_undertake, undertakings
from annie.worker.promises.matters import stems
from annie.worker.promises.parties import Parties, earlier_turns, parties_to, same_voice
from annie.worker.promises.requests import Request
from annie.worker.promises.speech import Speech
from annie.worker.promises.weighing import weigh_acceptance, weigh_undertaking
from annie.worker.promises.wording import Person, topic_of, wants_topic, word
from annie.worker.understanding.scene import Scene

PLAUSIBLE = 0.3
_SUREST = 0.95
_MOST_IN_A_TURN = 20


def speech_of(scene: Scene, turn: Segment) -> Speech:
    return Speech(turn, scene.parse([turn])[0], turn.said_at.astimezone(scene.settings.zone))


def deadline(when: When | None, said_at: datetime) -> tuple[datetime | None, bool]:
    """Nobody is late at 20:01 for "tonight", so a part of a day is due by the end of that day."""
    if when is None or when.at.date() < said_at.date():
        return None, False
    if when.all_day or when.roughly:
        return when.at.replace(hour=23, minute=59, second=59), True
    return when.at, False


class Making:
    def __init__(self, scene: Scene, place: int) -> None:
        self._scene = scene
        self._place = place
        self._turn = scene.turns[place]

    def promises(self) -> Iterator[Promised]:
        """Those that are at least plausible."""
        turn, made = self._turn, 0
        if may_undertake(turn.text):
            for ordinal, undertaking in enumerate(undertakings(speech_of(self._scene, turn))):
                if made < _MOST_IN_A_TURN and (promised := self._undertaken(undertaking, ordinal)):
                    made += 1
                    yield promised
        if not made and (promised := self._accepted()):
            yield promised

    def _undertaken(self, undertaking: Undertaking, ordinal: int) -> Promised | None:
        act = undertaking.act
        if weigh_undertaking(undertaking, act.when, was_asked=True) <= 0:
            return None
        request = self._request(reach=3, orders=True)
        if request and not _answers(act, request):
            request = None
        when = _completed(act, request)
        confidence = weigh_undertaking(undertaking, when, was_asked=request is not None)
        parties = parties_to(self._scene, self._place, act, request and request.act.speech.turn)
        if (
            who := undertaking.who
            if undertaking.who.lower() not in ("you", "him", "her", "them")
            else ""
        ):
            name = who if " " in who else who.title()
            is_hearsay = undertaking.frame.is_hearsay
            parties = Parties("to_owner", name) if is_hearsay else replace(parties, promisee=name)
        deed = request.act if request and act.is_pro_verb else act
        return self._promised(ordinal, act, deed, request, parties, when, confidence)

    def _accepted(self) -> Promised | None:
        text = self._turn.text
        is_firm = requests.is_firm(text)
        if not (requests.may_assent(text) or len(text) < 60):
            return None
        request = self._request(reach=4 if is_firm else 2, orders=is_firm)
        if request is None:
            return None
        speech = speech_of(self._scene, self._turn)
        firmness = requests.acceptance(speech, request)
        if not firmness:
            return None
        when = speech.whens[0] if speech.whens else request.act.when or self._when_since(request)
        answer = Act(speech, speech.doc[0], speech.doc[:30])
        parties = parties_to(self._scene, self._place, request.act, request.act.speech.turn)
        confidence = weigh_acceptance(firmness, request.act, when)
        return self._promised(0, answer, request.act, request, parties, when, confidence)

    def _when_since(self, request: Request) -> When | None:
        """The asker may add the day a turn or two later."""
        for turn in earlier_turns(self._scene, self._place, 4):
            said_at = turn.said_at.astimezone(self._scene.settings.zone)
            if len(turn.text) < 40 and (when := find_when(turn.text, said_at)):
                return when
            if turn is request.act.speech.turn:
                break
        return None

    def _request(self, reach: int, orders: bool) -> Request | None:
        """The latest that someone else made, and that the speaker has not answered since."""
        scene = self._scene
        for age, earlier in enumerate(earlier_turns(scene, self._place, reach)):
            is_own = same_voice(scene, self._turn, earlier)
            if is_own is None:
                is_own = age > 0 or not requests.opens_with_assent(self._turn.text)
            if is_own:
                if len(earlier.text) > 40 or may_undertake(earlier.text):
                    return None
            elif requests.may_ask(earlier.text) or (orders and age == 0):
                if request := requests.request_in(speech_of(scene, earlier)):
                    return request
        return None

    def _promised(
        self,
        ordinal: int,
        said: Act,
        deed: Act,
        request: Request | None,
        parties: Parties,
        when: When | None,
        confidence: float,
    ) -> Promised | None:
        confidence = round(min(confidence, _SUREST) - parties.doubt, 2)
        if confidence < PLAUSIBLE:
            return None
        promiser = Person(parties.promiser, parties.direction == "by_owner")
        promisee = Person(parties.promisee, parties.direction == "to_owner")
        what, lender = self._worded(deed, request, promiser, promisee)
        due, all_day = deadline(when, said.speech.said_at)
        lenders = {lender, request.act.speech.turn.id if request else None} - {self._turn.id}
        return Promised(
            segment=self._turn.id,
            quote=said.speech.quote(said.speech.doc[said.opening.i : said.words.end]),
            rests_on=sorted(filter(None, lenders)),
            promise=derived_id("promise", self._turn.id, ordinal),
            what=what,
            verb=deed.verb[:40],
            direction=parties.direction,
            promiser=parties.promiser and parties.promiser[:200],
            promisee=parties.promisee and parties.promisee[:200],
            due=due,
            all_day=all_day,
            confidence=confidence,
        )

    def _worded(
        self, deed: Act, request: Request | None, promiser: Person, promisee: Person
    ) -> tuple[str, str | None]:
        """The wording, and the turn that lent it a topic."""
        scene = self._scene

        def voices(turn: Segment) -> tuple[Person, Person]:
            is_own = turn is self._turn or same_voice(scene, self._turn, turn)
            return (promiser, promisee) if is_own else (promisee, promiser)

        topic = None
        if wants_topic(deed):
            turns = [self._turn, *earlier_turns(scene, self._place, 4)]
            turns = turns[turns.index(deed.speech.turn) :][:4]
            asked = request.act if request and request.act is not deed else None
            topic = topic_of(deed, asked, [(speech_of(scene, t), *voices(t)) for t in turns])
        speaker, hearer = voices(deed.speech.turn)
        what, is_used = word(deed, speaker, speaker if deed.implied == "get" else hearer, topic)
        return what, topic.segment if topic and is_used else None


def _answers(act: Act, request: Request) -> bool:
    if act.is_pro_verb:
        return True
    is_same = act.verb == request.act.verb or set(stems(act.words.text)) & set(
        stems(request.act.words.text)
    )
    opens_with_assent = requests.opens_with_assent(act.speech.turn.text)
    if request.is_order:
        return (
            bool(is_same)
            or (opens_with_assent and not act.things)
            or (opens_with_assent
            and act.stand_in is not None)
        )
    return bool(is_same) or not act.things or opens_with_assent


def _completed(act: Act, request: Request | None) -> When | None:
    """Its own time; with the request's day, if it names none."""
    own, asked = act.when, request.act.when if request else None
    if not (own and asked and request) or own.names_day or not asked.names_day:
        return own or asked
    said = act.speech.turn.text[own.start : own.end]
    return find_when(f"{asked.at:%Y-%m-%d} {said}", act.speech.said_at)
