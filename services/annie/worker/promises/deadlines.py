"""Which of the times in a turn is a clause's deadline."""

from datetime import datetime

from spacy.tokens import Span

from annie.core.dates import When, find_when
from annie.worker.phrasing import spoken, wordset
from annie.worker.promises.lexicon import FILLERS
from annie.worker.promises.speech import Speech, only_fillers

_BY = spoken(r"by|before|no later|until|till|within")
_DATES_A_THING = wordset("for about from of since the")


def when_of(speech: Speech, clause: Span) -> When | None:
    """In the clause, or set before it, or added as an afterthought."""
    start, end = clause.start_char, clause.end_char
    near = [when for when in speech.whens if start - 80 < when.end and when.start < end + 60]
    inside = [when for when in near if start <= when.start < end]
    inside.sort(key=lambda when: not _BY.match(speech.turn.text, when.start))
    acting = [when for when in inside if not _dates_a_thing(speech.turn.text, when)]
    fronted = [when for when in near if when.end <= start and _is_fronted(speech, when, start)]
    added = [when for when in near if when.start >= end and _is_afterthought(speech, end, when)]
    return next(iter([*acting, *fronted[::-1], *added, *inside]), None)


def on_the_day_asked(speech: Speech, own: When | None, asked: When | None) -> When | None:
    """To "can you come on Friday?", "I'll come at five" means five on Friday."""
    if not (own and asked) or own.names_day or not asked.names_day:
        return own or asked
    return find_when(f"{asked.at:%Y-%m-%d} {speech.turn.text[own.start : own.end]}", speech.said_at)


def due_of(when: When | None, said_at: datetime) -> tuple[datetime | None, bool]:
    """With whether it is a whole day. Nobody is late at 20:01 for "tonight"."""
    if when is None or when.at.date() < said_at.date():
        return None, False
    if when.all_day or when.roughly:
        return when.at.replace(hour=23, minute=59, second=59), True
    return when.at, False


def _dates_a_thing(text: str, when: When) -> bool:
    """Such as "a table for Saturday" or "Monday's minutes": a deadline only for want of another."""
    before = text[max(0, when.start - 12) : when.start].lower().split()[-1:]
    is_possessive = text[when.end : when.end + 2] in ("'s", "’s")
    is_for = text[when.start : when.end].lower().startswith("for ")
    return is_possessive or is_for or not _DATES_A_THING.isdisjoint(before)


def _is_fronted(speech: Speech, when: When, start: int) -> bool:
    between = speech.between(when.end, start)
    is_broken = any(token.pos_ in ("VERB", "AUX") or token.text in ".?!" for token in between)
    # "Friday? Okay, I'll…" carries a day over; "that's eleven fifty. I'll…" is a price.
    is_asked_back = between[:1].text == "?" and when.start == 0 and len(between) < 8
    is_echoed = when.names_day and (is_asked_back or (len(between) < 4 and only_fillers(between)))
    return is_echoed or (len(between) < 7 and not is_broken)


def _is_afterthought(speech: Speech, end: int, when: When) -> bool:
    between, following = speech.between(end, when.start), speech.token_at(when.end)
    if only_fillers(between):
        return following is None or following.is_punct or following.lower_ in FILLERS | {"at"}
    # "When I get home tonight" dates the act; "because he leaves tonight" does not.
    first = next(token.lower_ for token in between if not (token.is_punct or token.is_space))
    return first in ("when", "once", "as", "after") and not any(t.text in ".?!" for t in between)
