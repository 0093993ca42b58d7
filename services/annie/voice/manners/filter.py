"""The one door between what is heard and the spool. Its methods run in the spool's transactions."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from annie.core.audit import Auditor, Work
from annie.core.background import Bell
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.listening import keeping
from annie.core.listening.address import Ear
from annie.core.listening.levels import levels_between, listening_at
from annie.core.settings import Settings
from annie.core.wire.forgetting import Purge
from annie.core.wire.heard import Heard, Turn
from annie.core.wire.listening import Spell
from annie.voice.manners.attention import HELD_FOR, Attention
from annie.voice.manners.requests import drop_answered, forget_requests
from annie.voice.manners.room import Room, child_names, is_childs
from annie.voice.manners.spells import cover, spells_between
from annie.voice.speech.own_words import OwnWords
from annie.voice.spool.store import Database, is_first_sight, send_later, was_seen
from annie.voice.talk.calls import Calls

_WITHHELD_ID_SECONDS = 7 * 86_400
_LONGEST_DELAY = timedelta(seconds=90)


class Manners:
    def __init__(
        self, settings: Settings, clock: Clock, calls: Calls, own_words: OwnWords, audit: Auditor
    ) -> None:
        self._zone = settings.zone
        self._ponders = settings.research_thoughts and settings.has_model
        self._clock = clock
        self._calls = calls
        self._own_words = own_words
        self._audit = audit
        self._loop = asyncio.get_running_loop()
        self._rooms: dict[str, Room] = defaultdict(Room)
        self._echoes: dict[str, Ear] = defaultdict(Ear)
        self._attention = Attention()
        self._bells: list[Bell] = []

    def new_bell(self) -> Bell:
        """It rings when there may be a request, or a spell that the kernel has not heard of."""
        self._bells.append(Bell())
        return self._bells[-1]

    def is_paused(self, database: Database, seconds_ago: float = 0) -> bool:
        at = self._clock.now() - timedelta(seconds=seconds_ago)
        return listening_at(spells_between(database, at, at), at).level == "paused"

    def may_withhold(self, database: Database, speakers: Iterable[str | None]) -> bool:
        """Whether live text that arrives now must stay off the disk until it has been judged."""
        if self._own_words.may_be_heard():
            return True
        now, children = self._clock.now(), child_names(database)
        lately = now - _LONGEST_DELAY, now
        return any(is_childs(speaker, children) for speaker in speakers) or keeping.withholds(
            spells_between(database, *lately), *lately
        )

    def pass_on(self, database: Database, heard: Heard) -> Heard:
        """Spool what the level allowed when it was said, and return just that."""
        work = self._audit.glance(Creature.ARMADILLO)
        if heard.summary:
            day = keeping.day_bounds(heard.summary.day, self._zone)
            is_barred = keeping.withholds(spells_between(database, *day), *day)
            allowed = heard.model_copy(update={"summary": None} if is_barred else {})
        else:
            allowed = self._filtered(database, heard)
        if allowed.turns or allowed.summary or allowed.spells:
            send_later(database, allowed)
        self._loop.call_soon_threadsafe(self._report, work, heard, allowed)
        return allowed

    def bar(self, database: Database, ids: Iterable[str | None]) -> None:
        """A finished conversation repeats its live ids, even if its clock is far from hers."""
        now = self._clock.now().timestamp()
        for name in filter(None, ids):
            is_first_sight(database, f"withheld:{name}", now, _WITHHELD_ID_SECONDS)

    def tidy(self, database: Database) -> None:
        self._attention.let_go(self._clock.now() - HELD_FOR)
        drop_answered(database, self._clock.now().timestamp())

    def forget(self, database: Database, purges: Iterable[Purge]) -> None:
        self._attention.let_go(self._clock.now())
        forget_requests(database, [span for purge in purges for span in purge.spans])

    def _filtered(self, database: Database, heard: Heard) -> Heard:
        children = child_names(database)
        turns = [
            turn.model_copy(update={"is_child": turn.is_child or is_childs(turn.speaker, children)})
            for turn in filter(None, map(self._own_words.without, heard.turns))
        ]
        before = _around(database, turns)
        turns = [turn for turn in turns if not keeping.was_paused(before, turn)]
        route, now = heard.source or heard.route, self._clock.now().timestamp()
        spells = (Room() if heard.finished else self._rooms[route]).notice(database, turns)
        if heard.finished:
            turns = [turn for turn in turns if not was_seen(database, f"withheld:{turn.id}", now)]
            kept = keeping.screened(_around(database, turns), turns, timedelta())
        else:
            kept = [one for turn in turns if (one := self._live(database, turn, route, spells))]
        if heard.route == "omi-transcript":
            whole = {(one.id, one.text) for one in kept}
            self.bar(database, (t.id for t in heard.turns if (t.id, t.text) not in whole))
        return heard.model_copy(update={"turns": kept, "spells": spells})

    def _live(self, database: Database, turn: Turn, route: str, marks: list[Spell]) -> Turn | None:
        """Adds to `marks`."""
        spells, now = _around(database, [turn]), self._clock.now()
        if keeping.was_paused(spells, turn):
            return None
        if self._calls.covers(turn.said_at.timestamp(), turn.ended_at.timestamp()):
            marks += cover(database, "full", "call", turn.said_at, turn.ended_at)
            return None
        others = self._rooms[route].others(turn.said_at)
        rest, asked = self._attention.take(database, turn, route, others, now)
        marks += asked
        if rest == turn:
            rest = keeping.without_requests(spells, turn, self._echoes[route])
        if rest is None:
            return None
        levels = levels_between(spells, turn.said_at, turn.ended_at)
        if self._ponders and levels == {"full"}:
            self._attention.ponder(database, rest, route, now)
        if "selective" not in levels:
            return rest
        kept = keeping.selected(rest)
        if kept is None or kept.text != rest.text:
            self._attention.hold(rest, now)
        return kept

    def _report(self, work: Work, heard: Heard, allowed: Heard) -> None:
        for bell in self._bells:
            bell.ring()
        withheld = len(heard.turns) - len(allowed.turns) + (heard.summary != allowed.summary)
        if withheld or allowed.spells:
            work.finish(
                "speech_filtered",
                "withheld" if withheld else "noticed",
                "From {route}, {kept} turns were kept and {withheld} were not; noticed: {causes}.",
                alternatives=["keep_all"],
                route=heard.route,
                kept=len(allowed.turns),
                withheld=withheld,
                causes=", ".join(sorted({spell.cause for spell in allowed.spells})) or "nothing",
            )
        elif kept := len(allowed.turns):
            work.finish("speech_passed", "kept", "The level allowed {kept} turns.", kept=kept)


def _around(database: Database, turns: list[Turn]) -> list[Spell]:
    if not turns:
        return []
    since = min(turn.said_at for turn in turns) - keeping.REQUEST_DRIFT
    until = max(turn.ended_at for turn in turns) + keeping.REQUEST_DRIFT
    return spells_between(database, since, until)
