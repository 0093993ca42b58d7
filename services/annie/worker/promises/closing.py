"""Which promise a report is about, if any. A wrong guess hides a debt, so doubt closes nothing."""

from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import Literal

from annie.worker.phrasing import wordset
from annie.worker.promises.lexicon import (
    ERRANDS,
    EXAMINING,
    FETCHING,
    GIVING,
    HANDLING,
    KIN,
    PAYING,
    TELLING,
    WRITING,
)
from annie.worker.promises.matters import Matter
from annie.worker.promises.news import RECEIVING, Report
from annie.worker.promises.speech import is_person
from annie.worker.promises.stems import stem, stems
from annie.worker.promises.talk import Talk, same_name
from annie.worker.promises.tidings import UNREAL

_ENOUGH = 3.0
"""The same act (1.5) and the same thing (1.5); or less of one, with the right person (0.5)."""

_FINISHING = wordset("do sort finish complete handle")
_DELIVERING = GIVING | PAYING | FETCHING | WRITING | {"have"}
_PREPARING = WRITING | EXAMINING | FETCHING | wordset("make print scan pack sign")
_LIGHT = wordset("get do have give put take sort")
_ATTENDING = wordset("come make do be go")
_ENQUIRING = TELLING | wordset("check find look confirm")
_ANSWERING = ("get back", "let ", "revert", "have an answer")
_KIN = frozenset(map(stem, KIN))
_NEARBY = 30
"""In words."""
_TERSE = 4
"""With fewer stems, a clause may leave its topic to the turn before: "paid, last night"."""
_LAST_WORDS = 300
_SAME_DAY = timedelta(hours=12)

_Side = Literal["promiser", "promisee", "other"]


@dataclass(frozen=True)
class Fit:
    matter: Matter
    strength: float = 0
    rests_on: list[str] = field(default_factory=list)
    """The turn before, if only that said what the report is about."""


@dataclass
class Closing:
    talk: Talk
    report: Report

    def fit(self, matter: Matter) -> Fit:
        side = self._side(matter)
        act = self._act(matter, side) if self._may_say(matter, side) else 0
        if not act:
            return Fit(matter)
        # A clause with a noun of its own is about that; one without takes its topic from around it.
        is_open_ended = not self._nouns or bool(self._said & matter.things)
        shared = matter.things & (self._around if is_open_ended else self._said)
        may_borrow = is_open_ended and (shared or not self._follows_a_noun)
        may_borrow = may_borrow and (self.report.outcome != "kept" or len(self._said) < _TERSE)
        borrowed = matter.things & self._before - shared if may_borrow else set()
        is_with_party = self._is_with_party(matter)
        topic = self._topic(matter, shared | borrowed, is_with_party)
        strength = act + topic + 0.5 * is_with_party + 0.05 * len(self._said & shared)
        lenders = self.talk.earlier(1) if borrowed and not shared else []
        if not topic or strength < _ENOUGH or self._is_about_another(matter):
            return Fit(matter)
        return Fit(matter, strength, [turn.id for turn in lenders])

    @cached_property
    def _said(self) -> set[str]:
        return set(stems(self.report.clause.text))

    @cached_property
    def _around(self) -> set[str]:
        """Less its dates: the twentieth has nothing to do with a debt of twenty."""
        speech, clause = self.talk.speech(), self.report.clause
        near = speech.doc[max(0, clause.start - _NEARBY) : clause.end + _NEARBY]
        return set(stems("".join(t.text_with_ws for t in near if t.i not in speech.timed)))

    @cached_property
    def _before(self) -> set[str]:
        return {word for turn in self.talk.earlier(1) for word in stems(turn.text[-_LAST_WORDS:])}

    @cached_property
    def _nouns(self) -> set[str]:
        """What the clause itself is about. A place that it adds does not count."""
        heads = (
            token
            for token in self.report.clause
            if token.pos_ == "NOUN"
            and token.dep_ not in ("compound", "npadvmod")
            and not (token.dep_ == "pobj" and token.head.lower_ in ("in", "at", "before", "after"))
            and not is_person(token)
        )
        return {word for head in heads for word in stems(head.text)} - {stem(self.report.verb)}

    @cached_property
    def _follows_a_noun(self) -> bool:
        """Then its "it" is that, and nothing from the turn before."""
        start = self.report.clause.start
        earlier = self.report.clause.doc[max(0, start - 30) : start]
        return any(token.pos_ == "NOUN" and stems(token.text) for token in earlier)

    def _side(self, matter: Matter) -> _Side:
        scene, turn = self.talk.scene, self.talk.turn
        is_owners_debt = matter.direction == "by_owner"
        if scene.is_owners(turn):
            if matter.direction == "between_others":
                return "other"
            return "promiser" if is_owners_debt else "promisee"
        name = scene.speaker_of(turn)
        if name and matter.party and not same_name(name, matter.party):
            return "other"
        return "promisee" if is_owners_debt else "promiser"

    def _may_say(self, matter: Matter, side: _Side) -> bool:
        report = self.report
        if doer := report.doer:
            is_unnamed = doer.lower() in ("he", "she", "they") or not doer.istitle()
            may_be_promiser = is_unnamed or not matter.party or same_name(doer, matter.party)
            is_witness = side == "promisee" or same_name(doer, matter.party or "")
            return matter.direction == "to_owner" and may_be_promiser and is_witness
        if report.outcome == "cancelled" and report.when and report.verb not in _ATTENDING | {""}:
            return False  # "I can't send it today" is a delay.
        if report.outcome == "kept" and side == "promisee" and self._is_just_made(matter, 4):
            return False  # These thanks are for the promise.
        if side == "other" and matter.direction != "between_others" and report.side == "promisee":
            # A thing may be received by someone other than the one to whom it was promised.
            # One word is then too little: "the design doc" is not "the API document".
            needed = 2 if len(matter.things) > 1 else 1
            return report.outcome == "kept" and len(self._said & matter.things) >= needed
        if side == "other":
            return report.side == "anyone" and report.outcome != "kept"
        return report.side in ("anyone", "either", side)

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
            is_any_act = not verb or verb in _ATTENDING
            return (
                1.5
                if names_act or (is_any_act and self._nouns & matter.things)
                else 1.0 * is_any_act
            )
        if side == "promisee" and report.side == "anyone" and not report.doer:
            return 1.5 if verb in RECEIVING and delivers else 1.0 * (verb in ("get", "receive"))
        is_answer = matter.what.startswith(_ANSWERING) and verb in _ENQUIRING
        if matter.is_done_by(verb) or is_answer or (not verb and side == "promisee" and delivers):
            return 1.5
        if verb in _FINISHING:
            return 0.5 if matter.verb in GIVING else 1.0  # Written is not yet sent.
        if not verb or (matter.verbs & _LIGHT and verb in _DELIVERING):
            return 1.0
        if verb in _PREPARING and matter.verb in GIVING:
            return 0
        return 1.0 * bool(verb in ERRANDS | HANDLING and self._said & matter.things)

    def _topic(self, matter: Matter, shared: set[str], is_with_party: bool) -> float:
        if len(shared) > 1:
            return 2.0
        if shared:
            # "The Lisbon hotel" is not "the Lisbon flight".
            is_modifier = self._nouns and not self._nouns & matter.things
            return 0.75 if is_modifier else 1.5 + 0.5 * (matter.heads[0] in shared)
        if self._nouns:
            return 1.0 * (is_with_party and self._is_named_otherwise(matter))
        if self.report.outcome == "kept":
            is_named = matter.people & (self._around | self._before)
            return 1.0 * bool(is_named and not matter.things)
        if self._is_just_made(matter, 1) and self._around <= self._said:
            return 2.0
        if matter.verb in _LIGHT:
            return 0  # "I can't do that" is said of anything.
        when = self.report.when
        is_its_day = bool(when and matter.due and abs(when.at - matter.due) < _SAME_DAY)
        return 1.0 * is_with_party + (0.5 if matter.party else 1.5) * is_its_day

    def _is_named_otherwise(self, matter: Matter) -> bool:
        """By its act ("I got your email"), or elsewhere in a turn that holds nothing back."""
        if any(stem(verb) in self._nouns for verb in matter.verbs):
            return True
        is_plain = self.report.outcome == "kept" and not UNREAL.search(self.talk.turn.text)
        return is_plain and bool(matter.things & self._around)

    def _is_just_made(self, matter: Matter, within: int) -> bool:
        return any(turn.id in matter.segments for turn in self.talk.earlier(within))

    def _is_with_party(self, matter: Matter) -> bool:
        """Whether the other party is named, or is in this conversation."""
        if (self._around | self._before) & {*matter.people, *stems(matter.party or "")}:
            return True
        return any(same_name(name, matter.party or "") for name in self.talk.names(4))
