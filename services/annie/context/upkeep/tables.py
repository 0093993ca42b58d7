"""Checking the tables against the log. A replay says what is wrong, and only that changes."""

from collections import Counter

from annie.context.forgetting.orders import Forgetter
from annie.context.parts import Parts
from annie.context.upkeep import checksums, differences
from annie.context.upkeep.replay import Replay, open_replay, require_room
from annie.context.upkeep.yielding import Overtaken, Yielding
from annie.core.background import to_the_end
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.forgetting import Forget
from annie.core.wire.upkeep import Result

_ROUNDS = 5
_REPAIRED = (
    "My database differed from my log in {count:,} {places}, and I have put it right from the log. "
    "If nobody changed it by hand, have the disk checked."
)
_UNMENDED = (
    "My database differs from my log, and I could not put it right while running. "
    "Run `annie rebuild`."
)


class TableCheck:
    def __init__(self, parts: Parts, forgetter: Forgetter, yielding: Yielding) -> None:
        self._home = parts.settings.home
        self._pool = parts.pool
        self._ledger = parts.ledger
        self._forgetter = forgetter
        self._yielding = yielding
        self._wrong = Counter[str]()
        self._to_forget = set[str]()

    async def run(self) -> Result:
        async with self._ledger.standing_still() as seq:
            is_coherent = await checksums.is_coherent(self._pool, seq)
        if is_coherent and not await checksums.drift(self._pool):
            return Result()
        await require_room(self._pool, self._home)
        is_mended = await self._yielding.run(self._mend)
        wrong, self._wrong = self._wrong, Counter()
        if not is_mended:
            return Result(state="failed", counts=wrong, advice=_UNMENDED)
        if not wrong:
            return Result(counts={"records_replayed": seq})
        places = "place" if wrong.total() == 1 else "places"
        advice = _REPAIRED.format(count=wrong.total(), places=places)
        return Result(state="repaired", counts=wrong | Counter(records_replayed=seq), advice=advice)

    async def _mend(self) -> bool:
        """What is written between a comparison and its repair can rest on damage, hence rounds."""
        async with open_replay(self._pool, self._ledger) as replay:
            await replay.reach(self._ledger.last_seq)
            await replay.analyse()
            for _ in range(_ROUNDS):
                if not (wrong := await self._compare(replay)):
                    return True
                await self._replace(replay)
                self._wrong.update(wrong)
                await self._forget()
        return False

    async def _compare(self, replay: Replay) -> dict[str, int]:
        """In a snapshot, so that speech is stored meanwhile."""
        connection = replay.connection
        async with connection.transaction(isolation="repeatable_read"):
            async with self._ledger.standing_still() as seq:
                is_coherent = await checksums.is_coherent(connection, seq)
            await replay.reach(seq)
            wrong = await differences.find(connection) | ({} if is_coherent else {"progress": 1})
            drift = {} if wrong else await checksums.drift(connection)
        await checksums.correct(connection, drift)
        return wrong

    async def _replace(self, replay: Replay) -> None:
        await replay.reach(self._ledger.last_seq)
        async with self._ledger.standing_still() as seq:
            # The log still has the words of a forgetting that has only just been ordered.
            if not await self._yielding.is_clear():
                raise Overtaken
            await replay.reach(seq)
            async with replay.connection.transaction():
                await differences.replace(replay.connection)
                self._to_forget.update(await differences.forgotten_meanwhile(replay.connection))

    async def _forget(self) -> None:
        if not self._to_forget:
            return
        ids = sorted(self._to_forget)
        orders = [ids[start : start + MAX_PAGE] for start in range(0, len(ids), MAX_PAGE)]

        async def forget() -> None:
            for some in orders:
                await self._forgetter.forget(Forget(segments=some, confirm=True))

        await to_the_end(forget())  # The first order would otherwise stop the rest.
        self._to_forget.clear()
        raise Overtaken
