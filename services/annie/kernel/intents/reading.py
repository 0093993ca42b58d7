"""Telling questions, statements and orders apart. People and transcripts drop question marks."""

import re
from dataclasses import dataclass
from typing import Literal

from annie.core.words import folded_text, folded_words, sentences

_Kind = Literal["question", "statement", "dictated", "rule", "work", "act", "pleasantry"]

_ADDRESS = re.compile(
    r"^(?:(?:hey|hi|hello|ok|okay|so|and|but|oh|um|also|please|annie|by the way|quick question)"
    r"\b[\s,:!.-]*)+",
    re.IGNORECASE,
)
_QUESTION_MARK = re.compile(r"[?？؟][\s!\"'”’)]*$|^¿")
_SUBJECT = r"(?:i|you|we|he|she|they|it|there|my|our|anyone|anybody|someone|that|this)"
_AUXILIARY = r"is|are|am|was|were|does|did|has|can|could|should|would|shall"
# "Did the plumber come" asks, but "Did the shopping, cost 90." and "Can opener is lost" tell.
_MAY_ASK = re.compile(
    rf"(?:when|where|{_AUXILIARY})(?:n't)? (?!at |in |on |to |.* (?:is|was|are) )"
)
_ASKS = re.compile(
    rf"""
    (?:(?:to|from|with|by|at|in|on|for|since|until)\s)?
    (?:
        (?:who|whom|whose|which|why|what(?!\san?\s)|how)(?!\s(?:i|we)\s.*\s(?:is|was)\s)
        | (?:when|where)(?:'s|\s(?:{_AUXILIARY}|do|have|had|will|to|exactly)|$)
        | whats|wheres|whos|whens|hows
    )\b
    | (?:{_AUXILIARY}|do|have|had|will)(?:n't)?\s{_SUBJECT}\b
    | (?:tell|show|give)\sme\b | recall\b
    | remind\sme,?\s(?:again,?\s|about\s)?(?:wh|how|(?:if|of|is|was|did|the\sname)\b)
    | i\s(?:wonder|(?:forgot|forget|can't\sremember|don't\sremember)\s(?:wh|how|if\b))
    | i(?:'d\slike|\swant|\sneed)\sto\sknow\b | any\s(?:idea|news|word)\b
    """,
    re.VERBOSE,
)
_POLITELY = r"(?:(?:can|could|would|will) you (?:please )?|i(?: want| need|'d like) you to )?"
_WHAT_FOLLOWS = r" (?:this|these|the following|something|one thing)(?: for me)?(?::|,| [-–—])"
_TO_REMEMBER = re.compile(
    rf"^{_POLITELY}(?:remember(?! (?:wh|how|if\b))|note(?: down)?(?= that|[:,]|{_WHAT_FOLLOWS})"
    rf"|don['’]t forget|keep in mind)\b(?:{_WHAT_FOLLOWS}| that\b)?[\s:,]*(?=\S)",
    re.IGNORECASE,
)
# "Book club is on Tuesday" opens with a noun, not an order.
_AS_A_VERB = r" (?!(?:(?:\S+ )?(?:is|was|has|went)|with|from|number|of|i|we)\b)"
_ACT = re.compile(
    rf"{_POLITELY}(?:remind me (?!wh|how|if\b|of\b)|wake me|set (?:a|an|the|my) "
    rf"|(?:send|email|text|call|book|order|buy|pay|schedule|cancel|forget){_AS_A_VERB})"
)
_SEEK = re.compile(
    rf"{_POLITELY}(?:find|search|look up|list|summari[sz]e|explain|describe|check){_AS_A_VERB}"
)
_WORK = re.compile(
    rf"{_POLITELY}(?:research|write|draft|compose|fetch|read|open|browse|visit|download|compare|analy[sz]e"
    r"|plan|translate|calculate|compute|make|create|save|add|update|change|edit|delete|remove|review|get"
    r"|draw|sketch|plot|chart|tabulate|visuali[sz]e|refactor|commit(?! to)|git"
    rf"|investigate|generate|prepare|build|work out|look|go|run|help me|think){_AS_A_VERB}"
)
_NO_ORDER = re.compile(
    r"\w+[-:,]|(?:list|plan|update|review|check) (?:for|on) |read [^/]*\b(?:yesterday|ago|and "
    r"\w+ed)\b",
    re.IGNORECASE,
)
_NOT_A_VERB = (
    "(?:mind|been|seen|had|heard|thought|knew|again|an?|the|so|too|in|on|at|nice|good|great|glad|"
    "happy|lovely|fun|late)"
)
_RULE = re.compile(
    rf"(?:you (?:must|should) )?(?:(?:never|always) (?!\w+ed\b|{_NOT_A_VERB}\b)\S+ \S"
    r"|(?:don't|do not) (?:ever |.+ (?:without|unless) ))|from now on "
)
_PLEASANTRIES = (
    (
        r"(?:(?:ok|okay|great) )?(?:thanks|thank you|cheers)(?: (?:a lot|so much|very much))?",
        "You're welcome.",
    ),
    (r"(?:good ?bye|bye|good ?night|see you(?: later)?)", "Goodbye. I'll be listening."),
    (r"(?:ok|okay|cool|great|nice|good|yes|no|sure|right|got it|never ?mind)", "All right."),
    (
        r"(?:(?:hi|hello|hey)(?: there)?|good (?:morning|afternoon|evening))?"
        r" ?(?:how are you(?: doing| today)?|who are you|what can you do|help)?",
        "Hello. Ask me about anything I've heard, or tell me something to remember.",
    ),
)
_THEIR_LIFE = re.compile(
    r"^(?!how (?:do|can|should) (?:i|we)).*"
    r"\b(?:my|our|said|say|told|(?:am|do|did|have|had|was|were|are|will) (?:i|we))\b"
)
_THIS_CHAT = re.compile(
    r"^(?:and|but|so)\b|\b(?:just|earlier|previous|last "
    r"(?:message|question)|(?:did|do|can|could) you)\b"
)
_WEB = re.compile(r"https?://|\b(?:the (?:web|internet|news)|online)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    question: str = ""
    statement: str = ""
    rules: tuple[str, ...] = ()
    pleasantry: str = "All right."
    """The reply, when the message is nothing else."""
    is_doubtful: bool = False
    """It was taken for a question, though it has no question mark."""
    wants_work: bool = False
    """It orders something that only a model can do, unless memory has the answer."""
    wants_action: bool = False
    """It orders something done in the world."""


def read_message(message: str) -> Reading:
    if pleasantry := _pleasantry(message):
        return Reading(pleasantry=pleasantry)
    parts = [_classify(sentence) for sentence in sentences(message)]
    kinds = {kind for kind, _ in parts}
    asked = [
        text for kind, text in parts if kind == "question" or (kind == "work" and _seeks(text))
    ]
    # What comes with an order is its detail, or pasted text: neither a memory nor a rule.
    is_order = "work" in kinds
    kept = (
        {"dictated"}
        if parts and parts[0][0] == "work"
        else {"dictated", "statement", "rule", "act"}
    )
    stated = [text for kind, text in parts if kind in kept]
    whole = stated == sentences(message)  # Then its line breaks are kept too.
    return Reading(
        question=_joined(asked),
        statement=message.strip() if whole else _joined(stated),
        rules=tuple(text for kind, text in parts if kind == "rule" and not is_order),
        is_doubtful=bool(asked) and not any(map(_QUESTION_MARK.search, asked)),
        wants_work=is_order,
        wants_action="act" in kinds,
    )


def without_address(text: str) -> str:
    return _ADDRESS.sub("", text.strip())


def is_about_their_life(question: str) -> bool:
    """Whether only memory could know, rather than general knowledge or this chat itself."""
    plain = folded_text(question)
    return bool(_THEIR_LIFE.search(plain)) and not _THIS_CHAT.search(plain)


def _classify(sentence: str) -> tuple[_Kind, str]:
    bare = without_address(sentence)
    plain, is_marked = folded_text(bare), _QUESTION_MARK.search(sentence)
    if order := _TO_REMEMBER.match(bare):
        if is_marked and not plain.startswith(("can", "could", "w")):
            return "question", bare  # "Remember the hotel's name?"
        rest = bare[order.end() :].rstrip("?")
        return "rule" if _RULE.match(folded_text(rest)) else "dictated", rest
    if _ACT.match(plain):
        return "act", sentence
    if _pleasantry(sentence):
        return "pleasantry", sentence
    if not _NO_ORDER.match(bare) and (_SEEK.match(plain) or _WORK.match(plain)):
        return "work", bare
    may_ask = _MAY_ASK.match(plain) and not re.search(r"[,:]|[.!]$", bare)
    if is_marked or may_ask or _ASKS.match(plain):
        return "work" if "://" in bare else "question", bare or sentence
    return "rule" if _RULE.match(plain) else "statement", sentence


def _joined(parts: list[str]) -> str:
    return "".join(part if part.endswith(tuple("。！？")) else f"{part} " for part in parts).strip()


def _seeks(order: str) -> bool:
    return bool(_SEEK.match(folded_text(order))) and not _WEB.search(order)


def _pleasantry(text: str) -> str | None:
    plain = " ".join(word for word in folded_words(text) if word != "annie")
    return next((reply for said, reply in _PLEASANTRIES if re.fullmatch(said, plain)), None)
