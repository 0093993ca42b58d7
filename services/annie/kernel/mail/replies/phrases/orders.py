"""Reading an order to write: which mail or whom, from which account, and what to say."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from annie.kernel.intents.reading import without_address
from annie.kernel.mail.replies.layout import SIGN_OFF
from annie.kernel.mail.replies.phrases.order import ANSWERS, NO_MESSAGE, Order

ADDRESS = re.compile(r"(?<![\w.+'%-])[\w.+'%-]+@[\w-]+(?:\.[\w-]+)+")
STILL_DICTATING = re.compile(r"\b(?:i|we|she|he|they)(?:['’]ll| will| can)\b[^,.]* it$", re.I)
"""What precedes "and send it" in "say I'll print it and send it"."""

_POLITELY = re.compile(
    r"(?:(?:can|could|would|will) you (?:please )?|i(?: want| need|['’]d like) you to "
    r"|(?:(?:that |it )?(?:looks|sounds) |(?:that|it)['’]?s )(?:good|fine|great|perfect)[,.!]? "
    r"|(?:yes|yep|yeah|now|then|just|also|good|great|perfect|lovely|fine|thanks|actually"
    r"|go ahead(?: and)?)[,.!]? )*",
    re.I,
)
_MAKE = r"(?:draft|write|send|compose|prepare|drop|shoot)"
_A = r"(?:an?|the|my) (?:(?:quick|short|brief|polite|new|friendly|formal|nice) )?"
_MAIL = r"(?:e-?)?mail"
_WHOM = r"(?P<whom>\S+(?: \S+)??)"
_OPENINGS: dict[Literal["reply", "new"], list[str]] = {
    "reply": [
        rf"{_MAKE} (?:me )?(?:{_A})?(?:reply|response|answer)\b",
        rf"{_MAKE} {_WHOM} {_A}(?:reply|response)\b",
        rf"(?:write|{_MAIL}) (?:{_WHOM} )??back\b",
        r"(?:reply|respond|answer|get back(?= to))\b",
    ],
    "new": [
        rf"{_MAKE} (?:{_A})?{_MAIL}\b",
        rf"{_MAKE} {_WHOM} {_A}{_MAIL}\b",
        rf"(?:drop|shoot) {_WHOM} {_A}(?:note|line)\b",
        rf"(?:{_MAIL}|write(?= to ))(?= )",
    ],
}
_TELLS = re.compile(r"(?:tell|ask|thank|let) (?P<whom>[^\s,:]+)[,:]?(?: |$)", re.I)
_WORDS_BEGIN = re.compile(
    r"""(?:,?\ and|[,.])?\ (?=
        (?:to\ )?(?:politely\ )?(?:(?:tell|thank|let|remind|invite?)(?:t?ing)?(?=\ (?!me\b))
            | (?:say|ask|accept|agree|confirm|suggest)(?:ing)?
            | (?:declin|apologi[sz]|propos|congratulat)(?:e|ing))\b
        | with\ (?:an?\ )?(?:yes|no|thanks|thank\ you)\b
        | (?:with\ )?(?:the\ )?(?:(?:body|text|message):?\ ["“]|body\b)
        | with\ (?:this|the\ following):
        | (?:with\ )?(?<!subject\ )(?<!subject:\ )["“]
    )
    | (?<!\bto)\ (?=that\ (?!one\b|(?:e-?)?mail\b|message\b|say|and\ (?:say|tell|ask)|from\ my\b)\S)
    | (?<!subject)(?=:\s|:\D)
    | (?P<pause>(?:[,.]|\ [-–—])\ (?!cc\b|from\ (?:my|the)\b|subject\b|\S+@|please\W*$)|\n)""",
    re.I | re.X,
)
_EVERYONE = re.compile(
    r"^[ -](?:to )?(?:all|everyone|everybody)\b(?: on\b)?"
    r"|,? (?:to|and|cc|copying) (?:all|everyone)(?: else)?$",
    re.I,
)
_SUBJECT = re.compile(
    r""",? (?:with (?:the |a )?)?subject(?: line)?:? (?:["“]([^"“”]+)["”]|(.+))""", re.I
)
_SUBJECT_AFTER = re.compile(
    r"""(?<=[.,;\n]) ?subject(?: line)?: ["“]?([^"“”\n]{1,300}?)["”.]{0,9}$""", re.I
)
_NAME = rf"(?!{ANSWERS.pattern})(?-i:[A-Z])[\w'-]*(?: (?-i:[A-Z])[\w'-]*)?"
_NAMES = re.compile(
    rf"^(?: to)? {_NAME}(?:, {_NAME}){{1,49}}(?:,? and {_NAME})?"
    r"(?=:|$| (?:that|saying|asking|about|to say|to ask|and (?:say|tell|ask))\b)",
    re.I,
)
_CC = re.compile(r",? (?:and )?(?:cc(?:['’]?ing)?|copy(?:ing)?(?: in)?):? (.+)", re.I)
_ABOUT = re.compile(r" (?:about|regarding) (.+)", re.I)
_AND_SEND = re.compile(
    r"(?:,? and(?: then)?|,? then|[.!,]) (?:please )?send(?: it(?: off| now)?)?\W*$",
    re.I,
)
_BUT_HOLD = re.compile(r"(?:,? but|,? and|[.!,]) (?:don['’]?t|do not) send it(?: yet)?\W*$", re.I)
_BY_MAIL = re.compile(
    rf"^(tell|ask|thank|let) (\S+(?: \S+)??)( know)? (?:by|via|in an?) {_MAIL}\b,?", re.I
)
_IN_A_WORD = re.compile(
    rf"^(?:(?:reply|respond|answer)(?: with)?|say(?=.* {_MAIL}\W*$)) (yes|no|thanks|thank you)"
    r" to ([^,:]{1,100}?)[.!]?$",
    re.I,
)
_THEN = re.compile(
    rf"""(?:,? and|[.,]) (sign(?: it)? off with (?:{SIGN_OFF}|["“][^"“”]+["”]))\W*$"""
    r"""|[.,](?: and)? (b?cc [^,"“”]{1,80}?)[.!]?$""",
    re.I,
)
_LONGEST_TARGET = 300
_MOST_EDITS = 3


def bare(message: str) -> str:
    """Without what comes before the verb."""
    said = without_address(message)
    found = _POLITELY.match(said)
    if re.fullmatch(r'(?:can|could|would|will) you [^:"“?]*\?', said, re.I):
        said = said[:-1]  # The question was put to her, and is no part of the mail.
    return without_address(said[found.end() if found else 0 :]).replace("\0", "")


def account_phrase(accounts: Sequence[str]) -> str:
    """A pattern for "from my work account". Any name will do if "account" follows it."""
    known = "|".join(map(re.escape, accounts))
    return (
        rf"(?:from|using|via|on|with) (?:my |the )?(?P<account>(?:{known})\b"
        rf"|[\w-]+(?= account))(?: (?:{_MAIL} )?(?:account|address)| {_MAIL})?"
    )


def read_order(message: str, accounts: Sequence[str]) -> Order | None:
    said, named = bare(message), account_phrase(accounts)
    account = None
    if leading := re.match(rf"{named},? ", said, re.I):
        account, said = leading["account"], said[leading.end() :]
    sends = said.lower().startswith("send")
    if ending := _BUT_HOLD.search(said):
        sends, said = False, said[: ending.start()]
    elif (ending := _AND_SEND.search(said)) and (
        ending[0][0] != " " or not STILL_DICTATING.search(said[: ending.start()][-80:])
    ):
        sends, said = True, said[: ending.start()]
    then: tuple[str, ...] = ()
    while len(then) < _MOST_EDITS and (ending := _THEN.search(said)):
        if not _WORDS_BEGIN.search(said[: ending.start()]):  # The words are still to come.
            break
        then, said = (ending[1] or ending[2], *then), said[: ending.start()]
    said = _BY_MAIL.sub(r"email \2 and \1 \2\3", _IN_A_WORD.sub(r"answer \2: \1", said))
    trailing = re.search(rf",? (?=(?:from|using) my ){named}(?<=account|address)\W*$", said, re.I)
    if trailing and trailing["account"].lower() in map(str.lower, accounts):
        account, said = trailing["account"], said[: trailing.start()]
    if tells := _TELLS.match(said):
        return Order("tell", tells["whom"], said, account, sends=sends, then=then)
    for kind, openings in _OPENINGS.items():
        for opening in openings:
            if found := re.match(opening, said, re.I):
                whom = found.groupdict().get("whom")
                rest = (f" to {whom}" if whom else "") + said[found.end() :]
                order = _detailed(Order(kind, "", account=account, sends=sends), rest, named)
                return order and replace(order, then=then, is_plain=_is_plain(order, said))
    return None


def _is_plain(order: Order, said: str) -> bool:
    """ "Reply to this: what is 2 + 2?" and "write to the council" may ask for something else."""
    is_named = bool(order.target) and not NO_MESSAGE.match(order.target)
    if order.kind == "reply":
        return is_named and bool(
            re.match(r"(?:\w+ an? )?(?:reply|write back) (?:all )?to ", said, re.I)
        )
    is_mail = re.match(rf"{_MAKE} (?:\S+ ){{0,4}}?{_MAIL}", said, re.I)
    has_matter = order.words or (order.subject and re.match(r"my |our |[A-Z]", order.target))
    return is_named and bool(is_mail or (has_matter and re.match(r"e-?mail", said, re.I)))


def _detailed(order: Order, rest: str, named: str) -> Order | None:
    if order.kind == "new":  # The commas between its recipients are no pause before the words.
        rest = _NAMES.sub(lambda names: re.sub(", (?:and )?", " and ", names[0]), rest)
    begin = _WORDS_BEGIN.search(rest)
    head, words = (rest[: begin.start()], rest[begin.end() :]) if begin else (rest, "")
    if len(head) > _LONGEST_TARGET:
        return None
    if begin and begin["pause"] and words:
        words = f": {words}"
    words = re.sub(r"^with (?:an? )?(?=yes|no|thank)", ": ", words, flags=re.I)
    words = re.sub(r"^(?:with )?(?:(?:the )?body\b:?|(?:this|the following):)", ":", words)
    words, titled = _taken(_SUBJECT_AFTER, words)
    head = re.sub(r",? please$|,? for me$", "", head.rstrip(" .!?"), flags=re.I)
    head, account = _taken(re.compile(rf",? {named}", re.I), head)
    head, subject = _taken(_SUBJECT, head)
    head, to_everyone = _EVERYONE.subn("", head)
    head, cc = _taken(_CC, head)
    if order.kind == "new" and not subject:
        head, subject = _taken(_ABOUT, head)
    return replace(
        order,
        target=re.sub(r"^(?:to|for)\b", "", head.strip(), flags=re.I).strip(),
        words=re.sub(r'^(?:with )?(?:(?:the )?(?:text|message):? (?=["“]))?', "", words),
        account=account or order.account,
        subject=subject or titled,
        cc=cc,
        to_everyone=bool(to_everyone),
    )


def _taken(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    """The text without the phrase, and the phrase's value."""
    if not (found := pattern.search(text)):
        return text, ""
    return text[: found.start()] + text[found.end() :], found[found.lastindex or 0].strip()
