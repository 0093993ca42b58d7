"""Making guesses when the owner asks to read them, and obeying their orders about them."""

import asyncio
from itertools import groupby

from asyncpg import Record

from annie.context.forgetting.thinning import Doomed
from annie.context.log.records import GuessesErased, GuessingSwitched
from annie.context.mood.guesses.themes import HINTS, THEMES, ThemeFinder
from annie.context.mood.keeper import RECENT
from annie.context.mood.patterns import FEWEST_DAYS
from annie.context.mood.quoting import quote_of
from annie.context.mood.reader import SHOWS, Reading
from annie.context.mood.readings import Readings
from annie.context.parts import Parts
from annie.core.creatures import Creature
from annie.core.database import transaction
from annie.core.errors import Refused
from annie.core.wire.mood import ErasedGuesses, Guess, Guesses

Ground = tuple[str, str, str, int, int]

_MOST_LOOKED_AT = 1000
_CANDIDATES = f"""
    SELECT * FROM owners_turns t JOIN mood_readings r ON segment = id AND r.digest = t.digest
    WHERE said_at >= $1 AND (greatest(high, low) >= $2 OR text ~* $3)
    ORDER BY said_at DESC LIMIT {_MOST_LOOKED_AT}
"""
_KEEP = """
    INSERT INTO guess_grounds SELECT $1, $2, $3, $4, $5
    WHERE EXISTS (SELECT FROM owners_turns WHERE id = $2 AND digest = $3)
"""
_STANDING = """
    SELECT * FROM guess_grounds g JOIN owners_turns t ON id = segment AND g.digest = t.digest
    WHERE guess = ANY($1) AND guess NOT IN (SELECT guess FROM erased_guesses)
    ORDER BY guess, said_at DESC
"""


class Guesser:
    def __init__(self, parts: Parts, readings: Readings) -> None:
        self._settings = parts.settings
        self._clock = parts.clock
        self._pool = parts.pool
        self._ledger = parts.ledger
        self._finder = ThemeFinder(parts.embedder)
        self._audit = parts.audit
        self._readings = readings
        self._turn = asyncio.Lock()

    async def follow_setting(self) -> None:
        """A changed setting ends the owner's earlier order, even if it is changed back."""
        if await self._pool.fetchval("SELECT setting <> $1 FROM guessing", self._settings.guesses):
            await self._order(self._settings.guesses)

    async def read(self) -> Guesses:
        async with self._turn:
            if enabled := await self._is_on():
                await self._guess()
            return Guesses(enabled=enabled, guesses=await self._standing())

    async def switch(self, enabled: bool) -> Guesses:
        """The reply holds no guess: turning them on is not asking for them."""
        if enabled and not self._settings.inner_life:
            raise Refused(409, "The inner life is off. Set ANNIE_INNER_LIFE=on first.")
        if enabled and not self._readings.enabled:
            raise Refused(409, "Guesses can only be made from English.")
        async with self._turn:
            await self._order(enabled)
        return Guesses(enabled=enabled)

    async def erase(self, only: str | None) -> ErasedGuesses:
        async with self._turn:
            if not only and await self._is_on():
                await self._guess()  # Or one would appear just after "all" were erased.
            made = await self._pool.fetch("SELECT DISTINCT guess FROM guess_grounds")
            doomed = [row["guess"] for row in made if only in (None, row["guess"])]
            if only and not doomed:
                raise Refused(404, "There is no guess with that id.")
            if doomed:
                await self._ledger.record(GuessesErased(guesses=doomed))
        self._audit.glance(Creature.JELLYFISH).finish(
            "guesses_erased", "erased", "The owner erased {guesses} guesses.", guesses=len(doomed)
        )
        return ErasedGuesses(erased=len(doomed))

    async def erased(self) -> list[str]:
        return [guess for (guess,) in await self._pool.fetch("TABLE erased_guesses ORDER BY 1")]

    async def forget(self, doomed: Doomed) -> None:
        await self._pool.execute(
            "DELETE FROM guess_grounds WHERE segment = ANY($1)", [*doomed.segments, *doomed.latest]
        )
        await self._pool.execute(
            "DELETE FROM guess_grounds WHERE guess IN "
            "(SELECT guess FROM guess_grounds GROUP BY guess HAVING count(*) < $1)",
            FEWEST_DAYS,
        )

    async def _is_on(self) -> bool:
        ordered = await self._pool.fetchval("SELECT enabled FROM guessing")
        return self._readings.enabled and (self._settings.guesses if ordered is None else ordered)

    async def _order(self, enabled: bool) -> None:
        await self._ledger.record(GuessingSwitched(enabled=enabled, setting=self._settings.guesses))
        self._audit.glance(Creature.JELLYFISH).finish(
            "guessing_switched", "on" if enabled else "off", "The owner switched guessing."
        )

    async def _guess(self) -> None:
        work, now = self._audit.glance(Creature.JELLYFISH), self._clock.now()
        await self._readings.catch_up(now - RECENT, now + RECENT)
        rows = await self._pool.fetch(_CANDIDATES, now - RECENT, SHOWS, HINTS)
        barred = await self._readings.barred(rows)
        found = await asyncio.to_thread(self._grounds, [r for r in rows if r["id"] not in barred])
        for erased in await self.erased():
            found.pop(erased, None)
        async with transaction(self._pool) as connection:
            await connection.execute("DELETE FROM guess_grounds")
            await connection.executemany(_KEEP, [one for some in found.values() for one in some])
        work.finish("guesses_made", "asked", "{guesses} guesses hold.", guesses=len(found))

    def _grounds(self, rows: list[Record]) -> dict[str, list[Ground]]:
        """One turn a day, for each theme that has enough days."""
        found: dict[str, dict[object, Ground]] = {}
        for row in rows:
            reading = Reading(row["low"], row["high"], (row["starts"], row["ends"]))
            if spoken_to := self._finder.theme_of(row["text"], reading):
                theme, span = spoken_to
                day = row["said_at"].astimezone(self._settings.zone).date()
                found.setdefault(theme.id, {})[day] = (theme.id, row["id"], row["digest"], *span)
        return {
            theme: [*days.values()] for theme, days in found.items() if len(days) >= FEWEST_DAYS
        }

    async def _standing(self) -> list[Guess]:
        rows = await self._pool.fetch(_STANDING, list(THEMES))
        guesses = []
        for theme_id, some in groupby(rows, lambda row: row["guess"]):
            theme, quotes = THEMES[theme_id], [quote_of(row, self._settings.zone) for row in some]
            if theme.text and (days := len(quotes)) >= FEWEST_DAYS:
                guesses.append(
                    Guess(id=theme.id, kind=theme.kind, text=theme.text, days=days, quotes=quotes)
                )
        return sorted(guesses, key=lambda guess: (guess.kind != "value", -guess.days))
