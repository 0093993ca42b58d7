"""Which promise a report is about, if any. A wrong guess hides a debt, so doubt closes nothing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from annie.core.wire.segments import Segment
from annie.worker.promises.acts import is_person
from annie.worker.promises.lexicon import FETCHING, GIVING, KIN, PAYING, TELLING, WRITING, wordset
from annie.worker.promises.matters import Matter, stem, stems
from annie.worker.promises.news import Report
from annie.worker.promises.parties import earlier_turns, same_name
from annie.worker.understanding.scene import Scene

ENOUGH = 3.0
"""The same act and the same thing; or less of one, with the right person."""

_FINISHING = wordset("do sort finish complete handle")
_RECEIVING = wordset("get receive collect pick see read")
_DELIVERING = GIVING | PAYING | FETCHING | WRITING | {"deliver", "have"}
_LIGHT = wordset("get do have give put take sort")
_ATTENDING = wordset("come make do be go")
_ENQUIRING = TELLING | wordset("check find look confirm")
_KIN = frozenset(map(stem, KIN))
_NEARBY = 150

_Side = Literal["promiser", "promisee", "other"]


@dataclass(frozen=True)
class Fit:
    strength: float
    leans_on: Segment | None = None
    """The turn before, if only that said what the report is about."""


@dataclass
class Closing:
    """One report, in its place in a conversation."""

    scene: Scene
    place: int
    report: Report

    def fit(self, matter: Matter) -> Fit:
        side = self._side(matter)
        act = self._act(matter, side) if self._may_say(matter, side) else 0
        if not act or self._is_about_another(matter):
            return Fit(0)
        party = self._is_with_party(matter)
        # A clause with a noun of its own is about that; one without takes its topic from around it.
        is_open_ended = not self._nouns or bool(self._said & matter.things)
        shared = matter.things & (self._around if is_open_ended else self._said)
        borrowed = matter.things & self._asked - shared if is_open_ended else set()
        topic = self._topic(matter, len(shared | borrowed), party)
        strength = act + topic + 0.5 * party + 0.05 * len(self._said & shared)
        return Fit(strength if topic else 0, self._before if borrowed and not shared else None)

    @property
    def _turn(self) -> Segment:
        return self.scene.turns[self.place]

    @cached_property
    def _before(self) -> Segment | None:
        return next(iter(earlier_turns(self.scene, self.place, 1)), None)

    @cached_property
    def _said(self) -> set[str]:
        return set(stems(self.report.clause.text))

    @cached_property
    def _around(self) -> set[str]:
        start, end = self.report.clause.start_char, self.report.clause.end_char
        return set(stems(self._turn.text[max(0, start - _NEARBY) : end + _NEARBY]))

    @cached_property
    def _asked(self) -> set[str]:
        return set(stems(self._before.text[-2 * _NEARBY :])) if self._before else set()

    @cached_property
    def _nouns(self) -> set[str]:
        """What the clause's verb is said of."""
        roles = ("dobj", "nsubj", "nsubjpass")
        heads = (t for t in self.report.clause if t.pos_ == "NOUN" and t.dep_ in roles)
        return {word for head in heads if not is_person(head) for word in stems(head.text)}

    def _side(self, matter: Matter) -> _Side:
        is_owners_debt = matter.direction == "by_owner"
        if self.scene.is_owners(self._turn):
            if matter.direction == "between_others":
                return "other"
            return "promiser" if is_owners_debt else "promisee"
        name = self.scene.speaker_of(self._turn)
        if name and matter.party and not same_name(name, matter.party):
            return "other"
        return "promisee" if is_owners_debt else "promiser"

    def _may_say(self, matter: Matter, side: _Side) -> bool:
        report = self.report
        if doer := report.doer:
            is_unnamed = doer.lower() in ("he", "she", "they") or not doer.istitle()
            may_be_promiser = is_unnamed or not matter.party or same_name(doer, matter.party)
            return matter.direction == "to_owner" and may_be_promiser and side == "promisee"
        if report.outcome == "cancelled" and report.when and report.verb not in _ATTENDING | {""}:
            return False  # "I can't send it today" is a delay.
        return report.side in ("anyone", side) and (side != "other" or report.outcome != "kept")

    def _is_about_another(self, matter: Matter) -> bool:
        """Sent to someone else, or another thing of the same kind."""
        clause = self.report.clause
        named = {stem(t.lower_) for t in clause[1:] if is_person(t) and t.nbor(-1).text != ","}
        # "Mum" may be the person whom the promise calls by name.
        named -= set() if matter.people & _KIN else _KIN
        is_other = named and matter.people and not named & (matter.people | matter.things)
        return bool(is_other and not self.report.doer) or matter.differs_from(clause.text)

    def _act(self, matter: Matter, side: _Side) -> float:
        report, verb = self.report, self.report.verb
        delivers = bool(matter.verbs & _DELIVERING)
        if report.outcome != "kept":
            said = {stem(token.lower_) for token in report.clause}
            names_act = any(stem(one) in said for one in matter.verbs) or matter.is_done_by(verb)
            return 1.5 if names_act else 1.0 * (verb in _ATTENDING | _DELIVERING | {""})
        if side == "promisee" and report.side == "anyone" and not report.doer:
            return 1.5 if verb in _RECEIVING and delivers else 1.0 * (verb in ("get", "receive"))
        is_answer = matter.what.startswith(("get back", "let ", "revert")) and verb in _ENQUIRING
        if matter.is_done_by(verb) or is_answer or (not verb and side == "promisee" and delivers):
            return 1.5
        if not verb or verb in _FINISHING or (matter.verbs & _LIGHT and verb in _DELIVERING):
            return 1.0
        return 0.5 * (verb in GIVING)

    def _topic(self, matter: Matter, shared: int, is_with_party: bool) -> float:
        if shared > 1:
            return 2.0
        if shared:
            # "The Lisbon hotel" is not "the Lisbon flight".
            is_modifier = self._nouns and not self._nouns & matter.things
            return 0.75 if is_modifier else 1.5 + 0.5 * (len(matter.things) == 1)
        if self._nouns:
            return 0
        if self.report.outcome == "kept":
            return 1.0 * (is_with_party and not matter.things)
        if self._before and self._before.id in matter.segments:
            return 2.0
        when = self.report.when
        is_its_day = when and matter.due and abs(when.at - matter.due).total_seconds() < 12 * 3600
        return (
            1.0 * is_with_party
            + 0.5 * bool(is_its_day)
            + 1.0 * bool(is_its_day and not matter.party)
        )

    def _is_with_party(self, matter: Matter) -> bool:
        """Whether the other party is named, or is in this conversation."""
        if (self._around | self._asked) & (matter.people | set(stems(matter.party or ""))):
            return True
        turns = [self._turn, *earlier_turns(self.scene, self.place, 4)]
        names = filter(None, map(self.scene.speaker_of, turns))
        return any(same_name(name, matter.party or "") for name in names)
