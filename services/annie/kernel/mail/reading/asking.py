"""What a question asks of the mail. It is read as an intent is: folded, without punctuation."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from annie.core.dates.periods import NamedPeriod, named_period
from annie.core.dates.phrases import number
from annie.core.wire.mail import Box

MAIL = r"(?:e ?)?mails?"

_THING = rf"(?:{MAIL}|messages?|newsletters?)"
_PLACE = re.compile(
    rf" (?:in|on|by|at|to) (?:(?:my|the) )?(?:(?P<account>\S+) )??(?:{MAIL}|inbox|mailbox)"
    r"(?: account)?(?= from | about |$)"
)
_ASIDE = re.compile(
    r"(?: (?:yet|lately|recently|at all|so far|again|for me|aloud|out loud|to me(?= about|$)"
    r"|(?:that )?i (?:haven't|have not) (?:answered|replied to|seen)))+"
    r"(?= from | about |$)"
)
_ABOUT = re.compile(
    r" (?:about|regarding|concerning|re|mentioning|(?:that|which) mentions?|on the subject of"
    r"|with the subject) (.+?)(?= from (?!the \S+ to )|$)"
)
_IS_THERE = (
    r"(?:(?:is|are|was|were) there|(?:has|have) there been|(?:do|did) (?:i|we) (?:have|get|receive)"
    r"|have (?:i|we) (?:got(?:ten)?|had|received)|i got(?= any)|got|did|has|have)"
)
_SHOW = (
    r"(?:(?:show|give|get|find|list|bring up|pull up)(?: me)?|(?:search|look|check)(?: for)?"
    r"|where(?:'s| is)|what|which|how many|when (?:was|did i get))"
)
# "What is Priya's email?" asks for an address.
_READ = (
    r"(?:read(?: me| out| me out)?|open|what (?:does|did)"
    r"|what(?:'?s| is| was)(?: in|(?=.* (?:from|to|last|latest|newest|recent|new|the \S*mail$))))"
)
_WHICH = r"(?:(?:all|any|an?|the|my|that|those|some|new|unread|recent|most|latest|last|newest) )*"
_CAME = (
    r"(?: (?:(?:that )?(?:came|come|arrived?)(?: in)?|(?:did|do) i (?:get|have)|have i got|i got"
    r"|(?:is|are) there|new))?"
)
_WHO = r"(?P<who>\S+(?: \S+){0,5}?)"
_FROM = rf"(?: from {_WHO})?"
_WROTE = r"(?:has )?(?:write|written|wrote|(?:e ?)?mail(?:ed)?|send|sent|been in touch)"
_REPLIED = (
    r"(?:has |ever )?(?:repl(?:y|ied)|answer(?:ed)?|respond(?:ed)?"
    r"|(?:get|got|gotten|write|wrote|written|(?:e ?)?mail(?:ed)?) back)"
)
_TO_ME = rf"(?: (?:to )?(?:me|us))?(?: (?:anything|something|(?:an?|any) {_THING}))?"
_IN_THEIRS = rf"(?: (?:in|to) (?:his|her|their|my|that|the) (?:last |latest )?{_THING})?"
_ANYONE = re.compile(r"any(?:one|body)(?: else)?|some(?:one|body)")
_NO_SENDER = re.compile(
    r"(?:you|he|she|they|it|him|her|them|that|this|i|we|me|is|was|are|were|do|does|voice|junk)\b"
)

_ATTACHED = re.compile(r" (?:with|that ha(?:s|ve|d)) (?:an? |any )?(?:attachments?|files?)\b")
_COUNTS = "two|three|four|five|few|couple of|ten"
_COUNTED = re.compile(rf"(?<=last|test|west|cent) ([1-9]\d?|{_COUNTS})(?= (?:\S+ )?{_THING})")

_MINE = rf"(?:my |the )?((?:\S+ )??(?:{MAIL}|inbox))"
_PARAPHRASES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"^(?:tell me|show me|do you know|i wonder) (?=wh)", ""),
    (
        r"^(?:check|see|tell me|do you know|i wonder) (?:if|whether) "
        r"(?:there(?:'s| is| are) |i(?: have|'ve)?(?: got| had| received)? (?=an))?",
        "has ",
    ),
    (
        rf"^(?:search|check|look in|look through) {_MINE} for (?:(?:anything|something|messages) )?"
        r"(?:(from .+)|(?:about )?(.+))",
        lambda it: f"find mail {it[2] or f'about {it[3]}'} in my {it[1]}",
    ),
    (
        rf"^(?:find|look for|search for) (?!\w+thing|.*\b{_THING} )(.+) in {_MINE}$",
        r"find mail about \1 in my \2",
    ),
    (r"^what(?:'?s| is) (?:the latest|new) (?=from )", "anything "),
    (rf"^what(?:'?s| is| was) (.*{MAIL}.*) about$", r"read \1"),
    (r"^what(?:'?s| is| was) attached to ", "read "),
    (r"^(?:tell me about|summari[sz]e|sum up) ", "read "),
    (rf"^(?=\S+(?: \S+)?'s {_WHICH}{MAIL}$)(?!what|read|open|show|find|list|any|check)", "find "),
    (r"(?<=\w) (?:do i have|have i got|did i get|are there)$", ""),
)

Wish = Literal["list", "read", "reply", "said"]
_FORMS: tuple[tuple[Wish, Box, str], ...] = (
    ("list", "sent", rf"(?:what|when) did i (?:last )?{_WROTE}(?: to)? {_WHO}"),
    ("list", "sent", rf"(?:did|have) i (?:{_WROTE}|{_REPLIED})(?: to)? {_WHO}"),
    ("read", "sent", rf"{_READ} {_WHICH}{_THING}(?: i (?:sent|wrote))? to {_WHO}"),
    ("list", "sent", rf"{_SHOW} {_WHICH}{_THING}(?: i (?:sent|wrote))? to {_WHO}"),
    ("reply", "inbox", rf"(?:did|has|have) {_WHO} {_REPLIED}{_TO_ME}{_IN_THEIRS}"),
    ("reply", "inbox", rf"(?:did|have) (?:i|we) heard? (?:anything )?back from {_WHO}"),
    ("reply", "inbox", rf"(?:{_IS_THERE} )?(?:any|an?) (?:reply|answer|response) from {_WHO}"),
    ("list", "inbox", rf"(?:did|have) (?:i|we) heard? (?:anything )?from {_WHO}"),
    ("read", "inbox", rf"{_READ} {_WHICH}(?:{_THING}|one){_FROM}(?: say)?"),
    ("read", "inbox", rf"{_READ} (?:the )?{_WHO}(?:'s)? {_WHICH}{_THING} say"),
    ("said", "inbox", rf"what (?:did|does|do) {_WHO} (?:say|want|ask){_TO_ME}{_IN_THEIRS}"),
    (
        "list",
        "inbox",
        rf"(?:(?:what|when|why) )?(?:did|has|have) {_WHO} (?:last )?{_WROTE}{_TO_ME}{_IN_THEIRS}",
    ),
    ("list", "inbox", rf"(?:what|when) {_WHO} (?:last )?(?:wrote|sent|(?:e ?)?mailed){_TO_ME}"),
    ("list", "inbox", rf"who(?:'s| has)? {_WROTE}{_TO_ME}"),
    ("read", "inbox", rf"read(?: me| out)? what {_WHO} {_WROTE}{_TO_ME}"),
    ("read", "inbox", rf"{_READ} (?:the )?{_WHO}(?:'s)? {_WHICH}{_THING}"),
    (
        "list",
        "inbox",
        rf"(?:(?:{_IS_THERE}|{_SHOW}) )?"
        rf"(?:{_WHICH}{_THING}|anything|something|any (?:news|word)){_CAME}{_FROM}",
    ),
    ("list", "inbox", rf"{_SHOW} {_WHICH}{_THING}(?: that| has| did)? {_WHO} {_WROTE}{_TO_ME}"),
    ("list", "inbox", rf"(?:{_IS_THERE} any|any|{_SHOW}) {_WHICH}{_WHO}(?:'s)? {_WHICH}{MAIL}"),
)


@dataclass(frozen=True, kw_only=True)
class Sought:
    who: str = ""
    about: str = ""
    box: Box = "inbox"
    account: str | None = None
    period: NamedPeriod | None = None
    is_unread: bool = False
    has_attachment: bool = False

    def as_subject(self) -> "Sought":
        return replace(self, who="", about=f"{self.who} {self.about}".strip())


@dataclass(frozen=True)
class Question:
    sought: Sought
    wish: Wish
    names_mail: bool
    """Otherwise it may be about something that was said, and is left to memory if no mail fits."""
    may_be_subject: bool = False
    """In "the boiler email", who it seems to be from may be what it is about."""
    most: int | None = None
    """As in "my last three emails"."""


def read_question(plain: str, now: datetime, accounts: dict[str, str]) -> Question | None:
    """`accounts` has each name by its folded words."""
    names_mail = bool(re.search(r"\b(?:(?:e ?)?mail(?:s|ed|box)?|inbox)\b", plain))
    for said, meant in _PARAPHRASES:
        plain = re.sub(said, meant, plain)
    plain, has_attachment = _ATTACHED.subn("", plain)
    if counted := _COUNTED.search(plain):
        plain = _without(plain, counted)
    most = counted and number(counted[1])
    plain, period = _without_period(plain, now)
    plain, account = _ASIDE.sub("", plain), None
    if place := _PLACE.search(plain):
        account = accounts.get(place["account"])
        if account or not place["account"]:
            plain = _without(plain, place)
    for words, name in accounts.items():
        if named := re.search(rf" {re.escape(words)}(?= {MAIL}\b)", plain):
            plain, account = _without(plain, named), name
    about = _ABOUT.search(plain)
    rest = _without(plain, about) if about else plain.removesuffix(" about")
    for wish, box, form in _FORMS:
        if not (found := re.fullmatch(form, rest)):
            continue
        who = found.groupdict().get("who") or ""
        sought = Sought(
            who="" if _ANYONE.fullmatch(who) else who.removesuffix("'s"),
            about=re.sub(r" (?:(?:what (?:did|does) it )?say|from)$", "", about[1])
            if about
            else "",
            box=box,
            account=account,
            period=period,
            is_unread="unread" in rest.split(),
            has_attachment=bool(has_attachment),
        )
        is_narrowed = (
            about or period or sought.is_unread or has_attachment or most or wish == "read"
        )
        is_vague = not (sought.who or (names_mail and is_narrowed))
        if is_vague and not (about and rest.startswith("who")):
            return None
        if _NO_SENDER.match(sought.who) or re.search(r"\b(?:and|then) \w+ (?:it|me)\b", plain):
            return None
        wish = "list" if most or (wish == "said" and names_mail) else wish
        may_be_subject = bool(re.search(rf"{re.escape(who)} {MAIL}", rest))
        return Question(sought, wish, names_mail, may_be_subject, most)
    return None


def _without(text: str, found: re.Match[str]) -> str:
    return text[: found.start()] + text[found.end() :]


def _without_period(plain: str, now: datetime) -> tuple[str, NamedPeriod | None]:
    if not (period := named_period(plain, now)):
        return plain, None
    start, end = period.words
    before = re.sub(r"(?: (?:from|on|in|since|during|over|the))* $", "", plain[:start])
    return before + plain[end:].removeprefix("'s"), period
