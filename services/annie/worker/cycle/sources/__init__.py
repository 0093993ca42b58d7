"""A source is a function from an occasion to percepts. To add one, list it here."""

from annie.worker.cycle.picture import Source
from annie.worker.cycle.sources.loops import open_loops
from annie.worker.cycle.sources.routine import calendar, habits, whereabouts
from annie.worker.cycle.sources.speech import speech
from annie.worker.cycle.sources.world import feeds, hour, sky

SOURCES: tuple[Source, ...] = (hour, sky, whereabouts, habits, calendar, feeds, open_loops, speech)
