"""Which sentences of the file code can check. In doubt, a sentence is not checkable."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from annie.core.dates.phrases import CARDINAL, number
from annie.core.words import FUNCTION_WORDS, sentence_spans
from annie.kernel.identity.checks import Check
from annie.kernel.identity.document import for_prompts

_BULLET = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s+")
_QUOTED = re.compile(r""""([^"]+)"|“([^”]+)”|`([^`]+)`|(?<!\w)['‘](\S.*?)['’](?!\w)""")
_MASK = "\ue000"
_UNLESS_ASKED = re.compile(
    r",? ?\b(?:unless|except when) (?:i |you are |you're |she is )?(?:ask|request)[^,;]*"
)
_IN_CHAT = re.compile(
    r",? ?\b(?:(?:in|per|for|to) (?:an? |any |each |every |your |her |our |one )?"
    r"(?:chats?|conversations?|repl(?:y|ies)|messages?|answers?|responses?)"
    r"|when (?:you |we )?(?:reply|answer|talk|chat|write)(?:ing)?(?: to me| with me)?(?=,|$)"
    r"|at all|ever|please|(?:at|to|with|on) me)\b"
)
_CONDITION = re.compile(
    r"\b(?:when(?:ever)?|if|unless|except|while|during|until|after|before|usually|sometimes|rarely"
    r"|at least|(?:a|per|each) (?:day|week))\b"
    r"|^(?:in|on|at(?! most)|for|with|to|around) [^,]*,"
    r"|\b(?:in|for) (?:the |an? |my |your )?(?:e?-?mails?|drafts?|letters?|briefings?|journal"
    r"|summar\w+|mornings?|evenings?)\b"
)
_JOIN = re.compile(r"(,? (?:and|or|nor|but) |[,;:] ?| [-–—] )")
_FORBIDS = re.compile(
    r"(?:(?:you|she|annie|i|also|and)(?:'ll)? )*(?:(?:should|must|will|do|does|are to|try) )?"
    r"(?:never|not(?: to)?|no|(?:do|does|must|should|wo)n'?t|avoids?|stop|skip|without|zero"
    r"|refrain from|banned|forbidden)(?: |$)"
)
_BAN_HEADING = re.compile(
    rf"{_FORBIDS.pattern}(?:use|say|do)? ?(?:these ?)?(?:words|phrases|this)?"
)
# Other ways to say what the patterns below know.
_REWORDINGS = {
    r"^(words|phrases) (?:to avoid|(?:you |to )?never (?:use|say))": r"avoid \1",
    r"(?<=\d),(?=\d{3}\b)": "",
    r"^things to avoid|^don'ts": "avoid",
    r"\b(?:ha(?:ve|s) no|(?:do|does)(?:n't| not) have a) (?:physical )?body$": "never claim a body",
}
_VERB = (
    r"(?:us(?:e|es|ing)|add(?:s|ing)?|includ(?:e|es|ing)|send(?:s|ing)?|put|ask(?:s|ing)?(?: me)?"
    r"|writ(?:e|es|ing)(?: in)?|say(?:s|ing)?|calls? me|calling me|address me as)"
)
_SUBJECTS = {
    "emoji": r"emojis?|emoticons?|smileys?",
    "exclamations": r"exclamations?(?: marks?| points?)?",
    "questions": r"(?:follow[- ]up )?questions?",
    "closing_question": r"(?:end|clos|finish)\w* (?:\w+ ){0,2}(?:with|on|by asking) "
    r"(?:a )?(?:follow[- ]up )?questions?",
    "dashes": r"(?:e[mn][- ]?)?dash(?:es)?",
    "lists": r"(?:bullet(?:ed)? |numbered )?lists?|bullets|bullet[- ]points?",
    "markup": r"mark(?:down|up)(?: formatting)?|formatting",
    "apology": r"apologi[sz](?:e|es|ing)|apologies|sorry",
    "flattery": r"flatter(?:y|s|ing)?(?: me)?|sycophan\w+|be sycophantic",
    "swearing": r"swear(?:s|ing| words)?|curs(?:e|es|ing|e words)|profanity|bad language",
    "body": r"(?:claim|pretend|invent|imply|act)\w*(?: \S+){0,5} (?:body|human)(?: \S+){0,4}",
    "guilt": r"(?:language of )?(?:guilt|dependency)(?:[- ]trip(?:s|ping)?)?(?: me)?"
    r"|ma\w+ me feel (?:guilty|bad)|(?:be|act|sound) (?:needy|clingy)",
}
_SAYS = re.compile(
    r"(?:(?P<opening>(?:start|open|begin)\w* (?:\w+ ){0,2}(?:with|by saying) )"
    rf"|(?P<verb>{_VERB} )?(?P<named>(?:the |these )?(?:buzz)?(?:word|phrase|term|expression)s?"
    r"(?: like| such as)?(?: |$))?)(?P<what>.*)"
)
_VAGUE = {"nothing", "never", "names", "things", "everything", "lies", "twice", "yes", "less"}
_COUNT = rf"(?:\d{{1,5}}|(?:a |one )?hundred|{CARDINAL}|a single)"
_LIMIT = re.compile(
    rf"(?P<before>.*?)\b(?:{_COUNT}(?: to | or | ?[-–] ?))?(?P<count>{_COUNT})"
    r" (?:short |brief |follow[- ]up )?"
    r"(?P<unit>word|sentence|char|question|emoji|exclamation)\w*(?: marks?| points?)?(?P<after>.*)"
)
_UNITS = {"char": "characters", "emoji": "emoji"}
_BELOW = re.compile(r"(?:under|below|(?:fewer|less|shorter) than) $")
_ABOVE = re.compile(r"(?:(?:more|longer) than|over|past|beyond|exceeds?) $")
_AT_MOST = re.compile(
    r"(?:at most|up to|within|max(?:imum)?(?: of)?:?|only|just|(?:limit|keep|stick)\w*(?: .*)? to"
    r"|(?:repl|answer|respon)\w* (?:in|with)) $"
)
_OR_FEWER = re.compile(r",? (?:or (?:less|fewer|under)|max|at (?:the )?most|tops|at a time|only)")
_NEGATION = re.compile(r"\b(?:no|not|never|avoid)\b|n't\b")


@dataclass(frozen=True)
class Rule:
    text: str
    checks: tuple[Check, ...]
    unless_asked: bool


def rules_in(text: str) -> list[Rule]:
    """Every sentence. An item of a list is read together with its heading, such as "Never:"."""
    rules, heading = [], ""
    for is_item, line in _lines(text):
        if line.startswith("#") or line.endswith(":"):
            title = line.strip("#: ")
            is_ban = _BAN_HEADING.fullmatch(_plain(title))
            heading = f"{title}: " if is_ban or _is_narrow(title) else ""
            continue
        heading *= is_item
        # A stop within quotation marks ends no sentence, unless a capital follows.
        hidden = re.sub(f"{_MASK}(?= [A-Z])", ".", _QUOTED.sub(_hidden, line))
        said = [line[start:end].strip() for start, end in sentence_spans(hidden)]
        rules += [_rule(heading + one) for one in said]
    return rules


def _hidden(quoted: re.Match[str]) -> str:
    return "x" * (len(quoted[0]) - 1) + (_MASK if quoted[0][-2] in ".!?" else "x")


def _lines(text: str) -> list[tuple[bool, str]]:
    """Without their markup, and joined where an editor wrapped them."""
    lines: list[tuple[bool, str]] = []
    for line in for_prompts(text).splitlines():
        bullet = _BULLET.match(line)
        bare = re.sub(r"\*+|(?<!\w)_+|_+(?!\w)", "", line[bullet.end() if bullet else 0 :]).strip()
        is_wrapped = lines and len(lines[-1][1]) > 50 and lines[-1][1][-1] not in ".!?:"
        if is_wrapped and not bullet and bare[:1].islower():
            lines[-1] = lines[-1][0], f"{lines[-1][1]} {bare}"
        elif re.search(r"\w", bare):
            lines.append((bool(bullet), bare))
    return lines


def _plain(text: str) -> str:
    plain = " ".join(text.casefold().replace("’", "'").split()).rstrip(".!")
    for said, meant in _REWORDINGS.items():
        plain = re.sub(said, meant, plain)
    return plain


def _is_narrow(text: str) -> bool:
    return bool(_CONDITION.search(_IN_CHAT.sub("", f"{_plain(text)},")))


def _rule(sentence: str) -> Rule:
    quotes = ["".join(found).strip(".,!?") or "".join(found) for found in _QUOTED.findall(sentence)]
    marks = (f"{_MASK}{place}" for place in range(len(quotes)))
    plain = _plain(_QUOTED.sub(lambda _: next(marks), sentence.replace(_MASK, "")))
    plain, exceptions = _UNLESS_ASKED.subn("", plain)
    plain = _IN_CHAT.sub("", plain).strip(", ")
    if _CONDITION.search(plain):
        return Rule(sentence, (), False)
    checks = dict.fromkeys([*_limits(plain), *_bans(plain, quotes)])
    return Rule(sentence, tuple(checks), bool(exceptions))


def _limits(plain: str) -> Iterator[Check]:
    while found := _LIMIT.match(plain):
        before, said, plain = found["before"], found["count"], found["after"]
        most = 100 if "hundred" in said else 1 if "single" in said else number(said)
        is_negated = _NEGATION.search(re.split(r"[,;] | and | but ", before)[-1])
        if _BELOW.search(before) and not is_negated:
            most -= 1
        elif not (
            _ABOVE.search(before)
            if is_negated
            else _AT_MOST.search(before) or _OR_FEWER.match(plain)
        ):
            continue
        kind = _UNITS.get(found["unit"], f"{found['unit']}s")
        is_of_a_sentence = "sentence" in before or re.match(r" (?:a|per|in a) sentence", plain)
        yield Check("sentence_words" if kind == "words" and is_of_a_sentence else kind, most)


def _bans(plain: str, quotes: list[str]) -> Iterator[Check]:
    parts = ["", *(part.strip() for part in _JOIN.split(plain))]
    joins, items = parts[::2], parts[1::2]
    is_banned, listing = False, ""
    for place, item in enumerate(items):
        is_listed = place > 0 and _BAN_HEADING.fullmatch(items[place - 1])
        if forbids := _FORBIDS.match(item):
            is_banned, listing, item = True, "", item[forbids.end() :]
        elif joins[place].endswith(("but", ";")):
            is_banned = False
        elif re.match(rf"{_VERB} ", item) and not is_listed:
            # "Never swear, use emoji or flatter me" goes on. "Never swear, and use emoji" does not.
            is_banned &= any(join.endswith("or") for join in joins[place:])
        if not is_banned or not item:
            continue
        if kind := _subject(item):
            yield Check(kind)
            continue
        says = _SAYS.fullmatch(item)
        assert says
        what, is_word = says["what"], (says["verb"] or "").startswith(("say", "call", "address"))
        if says["opening"] or says["named"] or is_word:
            listing = "opening" if says["opening"] else "phrase" if says["named"] else "word"
        elif says["verb"]:
            listing = ""
        kind = "opening" if listing == "opening" else "phrase"
        if re.fullmatch(rf"(?:{_MASK}\d+ ?)+", what):
            named = re.findall(r"\d+", what)
            yield from (Check(kind, phrase=one) for n, one in enumerate(quotes) if str(n) in named)
        elif listing and _is_a_phrase(what, 3 if listing == "phrase" else 1):
            yield Check(kind, phrase=what)


def _subject(item: str) -> str | None:
    bare = re.sub(rf"^(?:{_VERB} )?(?:any |an? )?", "", item)
    return next((kind for kind, said in _SUBJECTS.items() if re.fullmatch(said, bare)), None)


def _is_a_phrase(what: str, most_words: int) -> bool:
    """With no quotation marks, "never say anything" and "words that hurt" must name no phrase."""
    said = what.split()
    is_telling = bool(said) and said[0] not in FUNCTION_WORDS | _VAGUE
    return is_telling and len(said) <= most_words and _MASK not in what
