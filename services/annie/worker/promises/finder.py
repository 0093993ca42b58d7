"""Finding promises, and news of them, with no language model."""

from collections.abc import Iterator, Sequence

from annie.core.ids import derived_id
from annie.core.wire.findings import Promised, PromiseNews
from annie.core.wire.promises import Promise
from annie.core.wire.segments import Segment
from annie.worker.promises.closing import ENOUGH, Closing
from annie.worker.promises.frames import may_undertake
from annie.worker.promises.making import PLAUSIBLE, Making, deadline, speech_of
from annie.worker.promises.matters import Matter, Matters, stems
from annie.worker.promises.news import Report, confirmation, may_confirm, may_report, reports
from annie.worker.promises.other_languages import coming_day
from annie.worker.promises.parties import can_promise, earlier_turns
from annie.worker.understanding.scene import Scene

_FIRM_ENOUGH_TO_MOVE = 0.45


class PromiseFinder:
    """For one batch. It remembers what it finds from passage to passage."""

    def __init__(self, known: Sequence[Promise]) -> None:
        self._matters = Matters(known)

    def read(self, scene: Scene) -> list[Promised | PromiseNews]:
        fresh = [(place, turn) for place, turn in scene.fresh() if can_promise(scene, turn)]
        if scene.settings.language != "en":
            return [found for place, _ in fresh for found in _for_a_model(scene, place)]
        scene.parse(turn for _, turn in fresh if may_undertake(turn.text))
        findings: list[Promised | PromiseNews] = []
        for place, _ in fresh:
            findings += self._made(scene, place)
            findings += self._news(scene, place)
        return findings

    def _made(self, scene: Scene, place: int) -> Iterator[Promised | PromiseNews]:
        turn = scene.turns[place]
        just_said = [turn.id, *(one.id for one in earlier_turns(scene, place, 4))]
        for promised in Making(scene, place).promises():
            new = Matter.found(promised, turn.said_at)
            old = self._matters.repeated_by(new, just_said)
            if old is None:
                self._matters.add(new)
                yield promised
                continue
            self._matters.note(old, turn.id)
            is_moved = (
                old.due and new.due and new.due.date() != old.due.astimezone(new.due.tzinfo).date()
            )
            if promised.confidence < _FIRM_ENOUGH_TO_MOVE:
                promised = promised.model_copy(update={"due": None, "all_day": False})
            elif is_moved and old.state == "open" and old.is_believed:
                old.due = new.due
                yield PromiseNews(
                    **dict(promised, kind="promise_news", promise=old.id), outcome="moved"
                )
                continue
            old.due = promised.due or old.due
            old.is_believed |= new.is_believed
            yield promised.model_copy(update={"promise": old.id})

    def _news(self, scene: Scene, place: int) -> Iterator[PromiseNews]:
        turn = scene.turns[place]
        before = earlier_turns(scene, place, 1)
        question = next((one for one in before if may_confirm(one.text, turn.text)), None)
        if not (question or may_report(turn.text)):
            return
        words = {word for one in (turn, *before) for word in stems(one.text)}
        matters = self._matters.about(words, turn.said_at)
        matters += self._matters.said_in(one.id for one in before)
        if not any(_awaits_news(matter, turn) for matter in matters):
            return
        speech = speech_of(scene, turn)
        confirmed = question and confirmation(speech_of(scene, question), speech)
        for report in filter(None, (confirmed, *reports(speech))):
            closing = Closing(scene, place, report)
            fits = [(closing.fit(m), m) for m in matters if _awaits_news(m, turn)]
            best = max(fits, key=lambda one: (one[0].strength, one[1].is_believed), default=None)
            if best and best[0].strength >= ENOUGH:
                yield self._told(scene, turn, report, best[1], best[0].leans_on)

    def _told(
        self, scene: Scene, turn: Segment, report: Report, matter: Matter, leans_on: Segment | None
    ) -> PromiseNews:
        speech = speech_of(scene, turn)
        due, all_day = deadline(report.when if report.outcome == "moved" else None, speech.said_at)
        matter.state = "open" if report.outcome == "moved" else report.outcome
        matter.due = due or matter.due
        self._matters.note(matter, turn.id)
        return PromiseNews(
            segment=turn.id,
            quote=speech.quote(report.clause),
            rests_on=[leans_on.id] if leans_on else [],
            promise=matter.id,
            outcome=report.outcome,
            due=due,
            all_day=all_day,
        )


def _awaits_news(matter: Matter, turn: Segment) -> bool:
    return matter.state == "open" and turn.id not in matter.segments


def _for_a_model(scene: Scene, place: int) -> Iterator[Promised]:
    turn = scene.turns[place]
    said_at = turn.said_at.astimezone(scene.settings.zone)
    if due := coming_day(turn.text, scene.settings.language, said_at):
        is_with_owner = any(map(scene.is_owners, earlier_turns(scene, place)))
        to_whom = "to_owner" if is_with_owner else "between_others"
        yield Promised(
            segment=turn.id,
            quote=turn.text,
            promise=derived_id("promise", turn.id, 0),
            what="",
            verb="",
            direction="by_owner" if scene.is_owners(turn) else to_whom,
            promiser=scene.speaker_of(turn),
            due=due,
            all_day=True,
            confidence=PLAUSIBLE,
        )
