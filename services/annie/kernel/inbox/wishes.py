"""What the owner asks for along with a save, or just after it."""

import re
from dataclasses import dataclass

from annie.core.dates.phrases import CARDINAL, number
from annie.kernel.inbox.save import Save

_LONGEST_NOTES = 15_000  # With the title and the link, they must fit one segment.
_NUMBER = rf"(?:\d{{1,4}}|{CARDINAL})"
LIST = r"(?:(?:the|our|my) )?(?:(?:shopping|grocery|groceries) list|groceries)|(?:the|our) list"
_LEAD = r"(?:(?:and|then|also|but|please) ){0,3}"
_NOT = r"(?P<no>(?:don['’]?t|do not|no need to|never|without) )?"
_GROCERIES = re.compile(
    rf"\b{_LEAD}{_NOT}"
    r"(?:(?:(?:add|put|stick)(?:t?ing)? (?:[\w'’]+ ){0,6}?|(?:the )?ingredients )?"
    rf"(?:to|on|onto|in|for) (?:{LIST})|(?:add|buy|shop for) (?:the|its) ingredients"
    r"|^(?:groceries|(?:shopping|grocery) list)\W*$)(?: too| as well| please)*\b",
    re.IGNORECASE,
)
_FILM = re.compile(
    rf"\b{_LEAD}{_NOT}(?:(?:keep|download)(?:ing)? (?:(?:an? (?:offline )?copy of )?"
    r"(?:the|this|that) (?:whole |actual )?(?:video|film|clip)(?: file)?|a copy|the file|video)"
    r"|download it|(?:save|store|with) the (?:video file|(?:actual|whole) video|video itself))"
    r"(?: too| as well| itself| offline| please)*\b",
    re.IGNORECASE,
)
_STOPPED = re.compile(
    rf"\b{_LEAD}(?:(?:i|we)(?:['’]ve| have)? )?"
    r"(?:(?:stopped|paused|left off)(?: listening| watching| it)? (?:at|after|around)"
    r"|(?:got|listened|heard it|was|am|i['’]?m) up to|(?:got|listened) (?:to|until)"
    r"|(?:i['’]?m|am|was)(?=(?: \S+){1,3} in\W*$)|from where i (?:stopped|left off)[,:]?(?: at)?"
    r"|(?:(?:start(?:ing)?|resume|continue|pick (?:it )?up) (?:at|from)|from))"
    r"(?: about| around| the)? "
    r"(?:(?P<clock>\d{1,3}(?:[:.]\d\d){1,2})\b(?! ?[ap]\.?m\b)"
    rf"|minute (?P<minute>{_NUMBER})\b"
    rf"|(?:(?P<hours>{_NUMBER}|an) ?(?:hours?|hrs?|h)(?![a-z]),? ?(?:and )?)?"
    rf"(?:(?P<minutes>{_NUMBER})[ -]?(?:minutes?|mins?|m)(?![a-z]),? ?(?:and )?)?"
    rf"(?:(?P<seconds>{_NUMBER}) ?(?:seconds?|secs?|s)\b)?)(?: ?(?:mark|in)\b)?",
    re.IGNORECASE,
)
# It erases, so "scratch that, use the blue one" and "replace it with: Best, Sam" must not fit.
_SWAP = r"""
    (?:(?:no|nope|oops|whoops|sorry|actually|wait|ah)\W+)*
    (?:
        (?:(?:forget|scrap|scratch|drop|delete|discard|erase|cancel|ignore|never\s?mind|not
              |don['’]?t\s(?:save|keep))
           (?:\sabout)?\s(?:it|(?:that|the\s(?:last|previous|other))(?:\s(?:last\s)?{thing})?)
         | (?:that\swas\sthe\s)?wrong\s{thing})
        \W+(?:(?:and|then|just|please)\s)*
        (?:
            (?:take|save|keep)\s{this}{politely}
            (?=\s*$|\s*[^\w\s]|\s*\n|\s(?:and|but|from|for|i)\b|(?:\s\w+){{0,3}}{link})
          | (?:take|save)(?=:|{link})
          | (?:(?:use|i\smeant)(?:\s{this})?|this\sone){politely}(?=\W*$|{link})
          | (?=https?://)
        )
      | (?:replace|swap)\s(?:it|that(?:\s{thing})?)\s(?:with|for)(?:\s{this})?{politely}
        (?=\W*$|{link})
      | (?:take|save)\s{this}(?=\sinstead\b(?!\sof\s(?!that|the\slast))){politely}
    )
"""
THING = (
    r"(?:one|link|url|page|article|story|post|piece|recipe|video|clip|podcast|episode|pdf|paper"
    r"|document|file|snippet|code|text|quote|picture|photo|image|thread|talk|save)s?\b"
)
COPIED = (
    r"(?:what(?:['’]s| is) (?:on|in) (?:my|the) clipboard|(?:my|the) clipboard"
    rf"|(?:what|the {THING}(?: that)?) i(?:['’]ve| have)? (?:just )?copied)"
)
_THIS = rf"(?:{COPIED}|(?:this|these)\b(?: {THING})?)".replace(" ", r"\s")
SWAP = re.compile(
    _SWAP.format(
        thing=THING,
        this=_THIS,
        politely=r"(?:\sinstead)?(?:,?\splease)?",
        link=r"\W{1,9}(?:https?://|www\.|[\w.-]+\.[a-z]{2,}/)",
    ),
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Wishes:
    groceries: bool = False
    keep_video: bool = False
    stopped_at: int | None = None
    replace: bool = False
    rest: str = ""
    """What else was said."""

    def __or__(self, later: "Wishes") -> "Wishes":
        return Wishes(
            self.groceries or later.groceries,
            self.keep_video or later.keep_video,
            self.stopped_at if later.stopped_at is None else later.stopped_at,
            self.replace or later.replace,
            "\n".join(filter(None, [self.rest, later.rest])),
        )


def granted(wishes: Wishes, save: Save) -> Save:
    """It then owes what they ask for."""
    if wishes.rest not in save.note:
        note = f"{save.note}\n{wishes.rest}".strip()[-_LONGEST_NOTES:]
        save = save.but(note=note).owing("file", "index")
        save = save.owing("read") if save.piece.kind == "image" else save  # A caption names it.
    if moves_the_start(wishes, save):
        save = save.but(stopped_at=wishes.stopped_at, task_id=None).owing("read")
    if wishes.keep_video:
        save = save.but(keeps_video=True)
        save = save.owing("film") if save.lacks_its_film else save
    return save.owing("groceries") if wishes.groceries else save


def moves_the_start(wishes: Wishes, save: Save) -> bool:
    may_be_played = save.piece.kind in ("podcast", "video") or "read" in save.owed
    return may_be_played and wishes.stopped_at not in (None, save.stopped_at)


def read_wishes(words: str) -> Wishes:
    rest = words.strip()
    if swap := SWAP.match(rest):
        rest = rest[swap.end() :]
    groceries, film = _GROCERIES.search(rest), _FILM.search(rest)
    stopped = next((one for one in _STOPPED.finditer(rest) if any(one.groups())), None)
    asked = list(filter(None, (groceries, film, stopped)))
    for found in asked:
        rest = rest.replace(found[0], " ", 1)
    return Wishes(
        groceries=bool(groceries and not groceries["no"]),
        keep_video=bool(film and not film["no"]),
        stopped_at=_seconds(stopped) if stopped else None,
        replace=bool(swap),
        rest=trimmed(rest) if asked or swap else rest,
    )


def trimmed(rest: str) -> str:
    """Without the punctuation that joined it to words that were taken out."""
    return re.sub(r" [,.;:]+(?!\S)", "", " ".join(rest.split())).strip(" ,.;:!?-–—")


def _seconds(found: re.Match[str]) -> int:
    if found["clock"]:
        parts = reversed(re.split("[:.]", found["clock"]))
        return sum(int(part) * 60**place for place, part in enumerate(parts))
    units = {"hours": 3600, "minutes": 60, "minute": 60, "seconds": 1}
    said = {unit: found[unit].lower() for unit in units if found[unit]}
    return sum(units[unit] * (1 if word == "an" else number(word)) for unit, word in said.items())
