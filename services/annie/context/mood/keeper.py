"""Arcs and patterns, worked out from the readings each time that they are asked for."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby

from annie.context.mood.arc import CLEAR, LEANS, Arc, Turn, arc_of, estimate, over_days
from annie.context.mood.patterns import find_patterns
from annie.context.mood.quoting import quote_of
from annie.context.mood.reader import Reading
from annie.context.mood.readings import Readings
from annie.context.mood.voice import USUAL_OVER, Sounded, liveliness
from annie.context.parts import Parts
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.voices import is_broadcast, name_of
from annie.core.wire.fields import to_utc
from annie.core.wire.mood import (
    MOST_DAYS,
    ArcQuery,
    Moment,
    MoodArc,
    MoodDay,
    MoodPatterns,
    MoodSpan,
    SpanQuery,
)

RECENT = timedelta(weeks=12)

_DAY = timedelta(days=1)
_USUAL_DAYS = 14
_MOST_MOMENTS = 12
_READ = "owners_turns t JOIN mood_readings r ON segment = id AND r.digest = t.digest"
_TURNS = f"""
    SELECT id, said_at, source, low, high FROM {_READ}
    WHERE said_at >= $1 AND said_at < $2 ORDER BY said_at, id
"""
_MOMENTS = f"""
    SELECT *, ARRAY(
        SELECT DISTINCT speaker FROM segments other
        WHERE other.conversation = t.conversation AND NOT is_owner AND other.origin = 'overheard'
        AND speaker IS NOT NULL
        AND other.said_at BETWEEN t.said_at - interval '5 min' AND t.said_at + interval '5 min'
        ORDER BY speaker
    ) AS others
    FROM {_READ} WHERE id = ANY($1) ORDER BY said_at, id
"""
_LONGEST_TALK = """
    SELECT (array_agg(id ORDER BY said_at, id))[1] FROM owners_turns t
    WHERE id = ANY($1) AND origin = 'overheard' GROUP BY conversation HAVING count(*) > 2
    ORDER BY sum(length(text)) DESC, conversation LIMIT 1
"""
_SOUNDED = """
    SELECT id, said_at, source,
        (prosody->'pace')::float, (prosody->'pitch')::float, (prosody->'energy')::float
    FROM owners_turns WHERE said_at >= $1 AND said_at < $2 AND prosody->>'pitch' IS NOT NULL
"""
_ACTIVITIES = """
    SELECT mode() WITHIN GROUP (ORDER BY activity), array_agg(done_at)
    FROM habit_findings WHERE done_at >= $1 GROUP BY habit
"""


class Moods:
    def __init__(self, parts: Parts, readings: Readings) -> None:
        self._zone = parts.settings.zone
        self._clock = parts.clock
        self._pool = parts.pool
        self._audit = parts.audit
        self._readings = readings

    async def arc(self, query: ArcQuery) -> MoodArc:
        day = self._local(query.day or self._clock.now()).date()
        turns, arcs = await self._arcs(self._midnight(day), self._midnight(day + _DAY))
        arc = arcs.get(day)
        heights = arc.heights if arc else {}
        peak, trough = await self._extremes(heights)
        clearest = sorted(heights, key=lambda segment: -abs(heights[segment]))[:_MOST_MOMENTS]
        return MoodArc(
            day=day,
            enabled=self._readings.enabled,
            turns=len(turns),
            overall=estimate(arc.overall) if arc else None,
            points=arc.points if arc else [],
            moments=await self._moments(clearest),
            peak=peak,
            trough=trough,
        )

    async def span(self, query: SpanQuery) -> MoodSpan:
        tonight = self._midnight(self._local(self._clock.now()).date() + _DAY)
        until = self._local(query.until or tonight)
        since = self._local(query.since or until - _USUAL_DAYS * _DAY)
        if since > until:
            raise Refused(422, "since: must not be after until.")
        if until - since > MOST_DAYS * _DAY:
            raise Refused(413, f"That is too long a time: the limit is {MOST_DAYS} days.")
        turns, arcs = await self._arcs(since, until)
        heights = {one: height for arc in arcs.values() for one, height in arc.heights.items()}
        peak, trough = await self._extremes(heights)
        return MoodSpan(
            enabled=self._readings.enabled,
            turns=len(turns),
            overall=estimate(over_days([arc.overall for arc in arcs.values()])) if arcs else None,
            days=[
                MoodDay(day=day, turns=_turns_in(arc), **dict(estimate(arc.overall)))
                for day, arc in arcs.items()
            ],
            peak=peak,
            trough=trough,
            brightest=None if peak else await self._brightest(turns),
            longest_talk=None if peak else await self._longest_talk(turns),
        )

    async def patterns(self) -> MoodPatterns:
        work, now = self._audit.glance(Creature.JELLYFISH), self._local(self._clock.now())
        turns = await self._turns(now - RECENT, self._midnight(now.date() + _DAY), {})
        moments = await self._moments([t.segment for t in turns if abs(t.reading.valence) >= CLEAR])
        activities = defaultdict(set)
        for activity, times in await self._pool.fetch(_ACTIVITIES, now - RECENT):
            for done_at in times:
                activities[self._local(done_at).date()].add(activity)
        patterns = await asyncio.to_thread(find_patterns, moments, activities)
        if patterns:
            work.finish("mood_patterns", "noticed", "{held} patterns hold.", held=len(patterns))
        days = len({turn.said_at.date() for turn in turns})
        return MoodPatterns(enabled=self._readings.enabled, days=days, patterns=patterns)

    async def _arcs(self, since: datetime, until: datetime) -> tuple[list[Turn], dict[date, Arc]]:
        rows = await self._pool.fetch(_SOUNDED, self._midnight(since.date() - USUAL_OVER), until)

        def voices() -> dict[str, float]:
            sounded = [Sounded(segment, self._local(at), *rest) for segment, at, *rest in rows]
            return liveliness(sounded, since)

        turns = await self._turns(since, until, await asyncio.to_thread(voices))
        days = groupby(turns, lambda turn: turn.said_at.date())
        return turns, await asyncio.to_thread(lambda: {day: arc_of([*some]) for day, some in days})

    async def _turns(
        self, since: datetime, until: datetime, voices: dict[str, float]
    ) -> list[Turn]:
        await self._readings.catch_up(since, until)
        rows = await self._pool.fetch(_TURNS, since, until)
        if barred := await self._readings.barred(rows):  # A child may be recognised afterwards.
            await self._readings.drop(barred)
        return [
            Turn(segment, self._local(at), Reading(low, high), voices.get(segment))
            for segment, at, _, low, high in rows
            if segment not in barred
        ]

    async def _extremes(self, heights: dict[str, float]) -> tuple[Moment | None, Moment | None]:
        ranked = sorted(heights, key=heights.__getitem__)
        found = {one.segment: one for one in await self._moments(ranked[:1] + ranked[-1:])}
        trough, peak = (found.get(ranked[end]) if ranked else None for end in (0, -1))
        return (
            peak if peak and peak.valence > 0 else None,
            trough if trough and trough.valence < 0 else None,
        )

    async def _brightest(self, turns: Sequence[Turn]) -> Moment | None:
        leaning = [turn for turn in turns if turn.reading.valence >= LEANS]
        best = sorted(leaning, key=lambda turn: turn.reading.valence)[-1:]
        return next(iter(await self._moments([turn.segment for turn in best])), None)

    async def _longest_talk(self, turns: Sequence[Turn]) -> Moment | None:
        first = await self._pool.fetchval(_LONGEST_TALK, [turn.segment for turn in turns])
        return next(iter(await self._moments([first] if first else [])), None)

    async def _moments(self, segments: Collection[str]) -> list[Moment]:
        return [
            Moment(
                **dict(quote_of(row, self._zone)),
                conversation=row["conversation"],
                valence=round(row["high"] - row["low"], 2),
                company=_people(row["others"]),
            )
            for row in await self._pool.fetch(_MOMENTS, segments)
        ]

    def _local(self, moment: datetime) -> datetime:
        return to_utc(moment, self._zone).astimezone(self._zone)

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self._zone)


def _turns_in(arc: Arc) -> int:
    return sum(point.turns for point in arc.points)


def _people(speakers: Sequence[str]) -> list[str]:
    return [name for name in map(name_of, speakers) if name and not is_broadcast(name)]
