"""Speech that the English parser cannot read: only naming a coming day marks a turn for a model."""

from datetime import datetime, time, timedelta
from functools import cache

from annie.core.dates.names import WEEKDAYS
from annie.core.ids import derived_id
from annie.core.wire.findings import Direction, Promised
from annie.core.words import folded_text
from annie.worker.promises.making import PLAUSIBLE
from annie.worker.promises.talk import Talk

_DAYS_AHEAD = {"in 1 day": 1, "in 2 day": 2}


def candidate_in(talk: Talk) -> Promised | None:
    turn, scene = talk.turn, talk.scene
    said_at = turn.said_at.astimezone(scene.settings.zone)
    if not (due := _coming_day(turn.text, scene.settings.language, said_at)):
        return None
    direction: Direction = "between_others"
    if scene.is_owners(turn):
        direction = "by_owner"
    elif any(map(scene.is_owners, talk.earlier() + talk.later(3))):
        direction = "to_owner"
    return Promised(
        segment=turn.id,
        quote=turn.text,
        promise=derived_id("promise", turn.id, 0),
        what="",
        verb="",
        direction=direction,
        promiser=scene.speaker_of(turn),
        due=due,
        all_day=True,
        confidence=PLAUSIBLE,
    )


def _coming_day(text: str, language: str, said_at: datetime) -> datetime | None:
    """The end of the first that `text` names."""
    said = f" {folded_text(text)} "
    named = [(said.find(f" {name} "), -len(name), meaning) for name, meaning in _names(language)]
    first = min((one for one in named if one[0] >= 0), default=None)
    if first is None:
        return None
    meaning = first[2]
    if meaning in WEEKDAYS:
        ahead = (WEEKDAYS.index(meaning) - said_at.weekday()) % 7 or 7
    else:
        ahead = _DAYS_AHEAD.get(meaning, 13 - said_at.weekday())
    return datetime.combine(said_at.date() + timedelta(ahead), time(23, 59, 59), said_at.tzinfo)


@cache
def _names(language: str) -> list[tuple[str, str]]:
    from dateparser.languages.loader import default_loader  # Slow to import.

    try:
        info = default_loader.get_locale(language).info
    except ValueError:
        return []
    # Abbreviations are mostly other words too: "so" is Sunday in German.
    longest = {day: max(map(len, info[day])) for day in WEEKDAYS}
    names = [(n, day) for day in WEEKDAYS for n in info[day] if len(n) >= min(5, longest[day])]
    for meaning in (*_DAYS_AHEAD, "in 1 week"):
        names += [(name, meaning) for name in info["relative-type"].get(meaning, ())]
    return [(folded_text(name), meaning) for name, meaning in names]
