"""Taking the owner's requests out of live speech."""

import re
from collections import defaultdict
from collections.abc import Set
from datetime import datetime, timedelta

from annie.core.ids import derived_id
from annie.core.listening.address import THOUGHT, Ear
from annie.core.listening.asking import KEEP_THAT, PAUSE, plainly, thought_confidence
from annie.core.wire.heard import Turn
from annie.core.wire.listening import Spell, SpokenRequest
from annie.core.words import sentences
from annie.voice.manners.requests import add_request
from annie.voice.manners.spells import cover, save_spells
from annie.voice.spool.store import Database

HELD_FOR = timedelta(seconds=60)
_OLD = timedelta(seconds=90)


class Attention:
    def __init__(self) -> None:
        self._ears: dict[str, Ear] = defaultdict(Ear)
        self._held: tuple[str, datetime] | None = None

    def take(
        self, database: Database, turn: Turn, route: str, others: Set[str], now: datetime
    ) -> tuple[Turn | None, list[Spell]]:
        """What is left of the turn, and the marks that keep other routes from storing the rest."""
        if turn.is_owner is False or turn.is_child:
            self._ears[route].interrupt(turn)
            return turn, []
        self.let_go(now - HELD_FOR)
        addressed = self._ears[route].take(turn, others)
        pauses = [text for text in addressed.requests if re.fullmatch(PAUSE, plainly(text))]
        # Old speech and an unknown voice set nothing off. But her name and "stop listening" are
        # often too short to tell a voice by, and what follows the latter must not be kept.
        may_ask = turn.is_owner and now - turn.ended_at <= _OLD
        requests = addressed.requests if may_ask else pauses
        for number, text in enumerate(requests):
            request = _request(turn, derived_id("request", turn.id, number), self._meant(text))
            if add_request(database, request, route, now.timestamp()) and text in pauses:
                # It holds from this moment, and the kernel then gives it its length.
                pause = Spell(id=request.id, level="paused", cause="hand", since=turn.ended_at)
                save_spells(database, [pause], told=False)
        if not requests:
            return addressed.rest if may_ask else turn, []
        marks = cover(database, "full", "request", turn.said_at, turn.ended_at)
        return None if pauses else addressed.rest, marks

    def ponder(self, database: Database, turn: Turn, route: str, now: datetime) -> None:
        """A thought is kept as speech, and also starts research."""
        if turn.is_owner and now - turn.ended_at <= _OLD:
            for number, sentence in enumerate(sentences(turn.text)):
                if thought_confidence(sentence) >= THOUGHT:
                    request = _request(turn, derived_id("thought", turn.id, number), sentence)
                    thought = request.model_copy(update={"is_thought": True})
                    add_request(database, thought, route, now.timestamp())

    def hold(self, turn: Turn, now: datetime) -> None:
        """The owner's own words that were filtered, in case "keep that" follows."""
        if turn.is_owner and not turn.is_child:
            self._held = turn.text, now

    def let_go(self, before: datetime) -> None:
        if self._held and self._held[1] <= before:
            self._held = None

    def _meant(self, request: str) -> str:
        if self._held and re.fullmatch(KEEP_THAT, plainly(request)):
            (words, _), self._held = self._held, None
            return f"Remember: {words}"
        return request


def _request(turn: Turn, name: str, text: str) -> SpokenRequest:
    return SpokenRequest(id=name, text=text, said_at=turn.ended_at, is_whispered=turn.is_whispered)
