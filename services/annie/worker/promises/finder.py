"""Finding promises, and news of them, with no language model."""

from collections.abc import Iterator, Sequence

from annie.core.wire.findings import Promised, PromiseNews
from annie.core.wire.promises import Promise
from annie.worker.promises.broadcasts import can_promise
from annie.worker.promises.closing import Closing
from annie.worker.promises.deadlines import due_of
from annie.worker.promises.frames import may_undertake
from annie.worker.promises.making import promises_in
from annie.worker.promises.matters import Matter, Matters
from annie.worker.promises.news import (
    Report,
    confirmation,
    handover,
    may_confirm,
    may_hand_over,
    may_report,
    reports,
)
from annie.worker.promises.other_languages import candidate_in
from annie.worker.promises.stems import stems
from annie.worker.promises.talk import Talk
from annie.worker.understanding.scene import Scene

_FIRM_ENOUGH_TO_MOVE = 0.45


class PromiseFinder:
    """For one batch. It remembers what it finds from passage to passage."""

    def __init__(self, known: Sequence[Promise]) -> None:
        self._matters = Matters(known)

    def read(self, scene: Scene) -> list[Promised | PromiseNews]:
        talks = list(filter(can_promise, (Talk(scene, place) for place, _ in scene.fresh())))
        if scene.settings.language != "en":
            return list(filter(None, map(candidate_in, talks)))
        scene.parse(talk.turn for talk in talks if may_undertake(talk.turn.text))
        findings: list[Promised | PromiseNews] = []
        for talk in talks:
            findings += [self._placed(talk, promised) for promised in promises_in(talk)]
            findings += self._news(talk)
        return findings

    def _placed(self, talk: Talk, promised: Promised) -> Promised | PromiseNews:
        """As a new promise, a repeat, or a new day for an old one."""
        turn, new = talk.turn, Matter.found(promised, talk.turn.said_at)
        just_said = [turn.id, *(one.id for one in talk.earlier(4))]
        says_its_thing = new.things and new.things <= set(stems(promised.quote))
        around = [] if says_its_thing else [promised.quote, *(t.text for t in talk.earlier(1))]
        old = self._matters.repeated_by(new, just_said, set(stems(" ".join(around))))
        if old is None or _outranks(new, old):
            self._matters.add(new)
            return promised
        self._matters.note(old, turn.id)
        if promised.confidence < _FIRM_ENOUGH_TO_MOVE:
            return promised.model_copy(update={"promise": old.id, "due": None, "all_day": False})
        was_due, old.due = old.due, new.due or old.due
        is_moved = (
            was_due and new.due and was_due.astimezone(new.due.tzinfo).date() != new.due.date()
        )
        if is_moved and old.state == "open" and old.is_believed:
            shared = promised.model_dump(include={"segment", "quote", "rests_on", "due", "all_day"})
            return PromiseNews(**shared, promise=old.id, outcome="moved")
        old.is_believed |= new.is_believed
        return promised.model_copy(update={"promise": old.id})

    def _news(self, talk: Talk) -> Iterator[PromiseNews]:
        turn, before = talk.turn, talk.earlier(1)
        question = next((one for one in before if may_confirm(one.text, turn.text)), None)
        is_handover = may_hand_over(turn.text)
        if not (question or is_handover or may_report(turn.text)):
            return
        said = stems(" ".join([turn.text, *(one.text for one in before), *talk.names(1)]))
        matters = self._matters.about(set(said), turn.said_at)
        matters += self._matters.said_in(one.id for one in before)
        if not any(_awaits_news(matter, talk) for matter in matters):
            return
        speech = talk.speech()
        confirmed = confirmation(talk.speech(question), speech) if question else None
        handed = handover(speech) if is_handover else None
        for report in filter(None, (confirmed, *reports(speech), handed)):
            closing = Closing(talk, report)
            fits = (closing.fit(matter) for matter in matters if _awaits_news(matter, talk))
            best = max(fits, key=lambda fit: (fit.strength, fit.matter.is_believed), default=None)
            if best and best.strength:
                yield self._told(talk, report, best.matter, best.rests_on)

    def _told(self, talk: Talk, report: Report, matter: Matter, rests_on: list[str]) -> PromiseNews:
        speech = talk.speech()
        due, all_day = due_of(report.when if report.outcome == "moved" else None, speech.said_at)
        matter.state = "open" if report.outcome == "moved" else report.outcome
        matter.due = due or matter.due
        self._matters.note(matter, talk.turn.id)
        return PromiseNews(
            segment=talk.turn.id,
            quote=speech.quote(report.clause),
            rests_on=rests_on,
            promise=matter.id,
            outcome=report.outcome,
            due=due,
            all_day=all_day,
        )


def _outranks(new: Matter, old: Matter) -> bool:
    """A firm promise is listed in its own words, and not in those of an earlier maybe."""
    return new.is_believed and not old.is_believed and old.state == "open" and old.id != new.id


def _awaits_news(matter: Matter, talk: Talk) -> bool:
    return matter.state == "open" and talk.turn.id not in matter.segments
