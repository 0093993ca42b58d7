"""A written reply as it should be said, in phrases, while it is still being written."""

import re

from annie.core.words import sentence_spans, shortened
from annie.voice.speech.speaker import phrases_of

MOST_SAID = 900
_THE_REST = "The rest is on the page."
_LINE = 240
_CITED = re.compile(
    r"(?P<who>(?:[^,.:“”\n]|\.\w){1,100}), "
    r"(?P<when>(?:today|yesterday|on \w+ \d+ \w+(?: \d+)?) at \d\d:\d\d): “"
)
_TIME = re.compile(r"(?<![\d:])([01]\d|2[0-3]):([0-5]\d)(?![\d:]| ?[ap]\.?m\b)", re.IGNORECASE)
_PLAINER = [
    (re.compile(pattern, re.MULTILINE), spoken)
    for pattern, spoken in (
        (r"\[([^\[\]]*)\]\([^()\s]*\)", r"\1"),
        (r"https?://(?:www\.)?([\w.-]*\w)(?:\S*[^\s.,!?”)])?/?", r"a link to \1"),
        (r"\b(?=[0-9a-f]*[a-f])(?=[a-f]*\d)[0-9a-f]{8,}(?:-[0-9a-f]+)*\b", ""),
        (r"\(\s*\)|</?[a-z]+ ?/?>|[“”~]|^[^\S\n]*(?:[-+>]|```\w*)(?=\s|$)", ""),
        (r"(?:(?<! ) +)?[|·] *", ", "),
        (r"^(\d+)\. ", r"\1, "),
    )
]
_FIRST_CLAUSE = re.compile(r"(.{6,}?[,:;]) (.+)")


def aloud(text: str, *, english: bool = True) -> str:
    text = _CITED.sub(_credit, text)
    for pattern, spoken in _PLAINER:
        text = pattern.sub(spoken, text)
    return _TIME.sub(_time_of_day, text) if english else text


def one_line(text: str) -> str:
    """For a glance."""
    return shortened(text, _LINE)


class Script:
    """Given a reply each time it grows, returns the phrases that can be said and have not been."""

    def __init__(self, *, english: bool) -> None:
        self._english = english
        self._taken = ""
        self._said = 0

    def next_phrases(self, draft: str, *, is_whole: bool) -> list[str]:
        if not draft.startswith(self._taken):
            if not is_whole and self._taken.startswith(draft):
                return []  # It was taken back, and may yet come again in the same words.
            self._taken = ""
        fresh = draft[len(self._taken) :]
        if not is_whole:
            spans = sentence_spans(fresh)
            fresh = fresh[: spans[-1][0]] if spans else ""
        self._taken += fresh
        phrases = phrases_of(aloud(fresh, english=self._english))
        # The first sound waits for the whole of the first phrase, so that one is short.
        if phrases and not self._said and (clauses := _FIRST_CLAUSE.fullmatch(phrases[0])):
            phrases[:1] = clauses.groups()
        return self._within_limit(phrases)

    def _within_limit(self, phrases: list[str]) -> list[str]:
        allowed = []
        for phrase in phrases:
            if self._said <= MOST_SAID:
                self._said += len(phrase)
                allowed.append(phrase if self._said <= MOST_SAID else _THE_REST)
        return allowed


def _credit(cited: re.Match[str]) -> str:
    who = cited["who"].strip()
    return f" {who if who.startswith('From ') else f'{who} said'}, {cited['when']}.\n"


def _time_of_day(time: re.Match[str]) -> str:
    hour, minute = int(time[1]), int(time[2])
    past = f" {minute}" if minute > 9 else f" oh {minute}" if minute else ""
    return f"{hour % 12 or 12}{past} {'AM' if hour < 12 else 'PM'}"
