"""Words that put what is told before today."""

import re

LONG_AGO = re.compile(
    r"\b(?:ago|last (?:\w+day|mon|tues?|wed|thurs?|fri|sat|sun|week\w*|month|year|time)"
    r"|last (?:summer|winter|spring|autumn|fall)|yesterday"
    r"|as a (?:kid|child|boy|girl)|back (?:then|in)|the other (?:day|week)|on \w{3,6}day)\b",
    re.IGNORECASE,
)
