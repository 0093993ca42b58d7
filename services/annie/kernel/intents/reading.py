"""Telling a question from a statement. People and transcripts often drop the question mark."""

import re
from dataclasses import dataclass

from annie.core.words import folded_words, sentences

_ADDRESS = re.compile(
    r"^(?:(?:hey|hi|hello|ok|okay|so|and|but|oh|um|also|please|annie|by the way|quick question)"
    r"\b[\s,:!.-]*)+",
    re.IGNORECASE,
)
_QUESTION_MARK = re.compile(r"[?？؟][\s!?\"'”’)]*$|^¿")
_SUBJECT = r"(?:i|you|we|he|she|they|it|there|my|our|anyone|anybody|someone|that|this)"
_AUXILIARY = r"(?:is|are|am|was|were|do|does|did|has|have|had|can|could|should|would|will|shall)"
_ASKS = re.compile(
    rf"""
    (?:(?:to|from|with|by|at|in|on|for|since|until)\s)?
    (?:
        (?:who|whom|whose|which|why|what(?!\san?\s)|how)(?!\s(?:i|we)\s.*\s(?:is|was)\s)
        | (?:when|where)(?!\s{_SUBJECT}\s)
        | whats|wheres|whos|whens|hows
    )\b
    | (?:is|are|am|was|were|does|did|has|can|could|should|would|shall)(?:n't)?\s
    | (?:do|have|had|will)(?:n't)?\s{_SUBJECT}\b
    | (?:tell|show|give)\sme\b | remind\sme\s(?:wh|how|if\b|of\b)
    | (?:find|search|look\sup|list|summari[sz]e|explain|describe|recall|name\s(?:the|all))\b
    | i\s(?:wonder|(?:forgot|forget|can't\sremember|don't\sremember)\s(?:wh|how|if\b))
    | i(?:'d\slike|\swant|\sneed)\sto\sknow\b | any\s(?:idea|news|word)\b
    """,
    re.VERBOSE,
)
_POLITELY = r"(?:(?:can|could|would|will) you (?:please )?)?"
_TO_REMEMBER = re.compile(
    rf"^{_POLITELY}(?:remember(?! (?:wh|how|if\b))|note(?: down)?(?= that|[:,])"
    r"|don['’]t forget|keep in mind)"
    r"\b(?: that\b)?[\s:,]*(?=\S)",
    re.IGNORECASE,
)
_TO_ACT = re.compile(
    rf"{_POLITELY}(?:remind me (?!wh|how|if\b|of\b)|wake me|set (?:a|an|the|my) |"
    r"(?:send|email|text|call|book|order|schedule|cancel|delete|forget) "
    r"(?!(?:\S+ )?(?:is|was|has|with|from|number)\b))"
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
    r"\b(?:my|our|did|was|were|said|say|told|(?:am|do|have|had|are|will) (?:i|we))\b"
)
_THIS_CHAT = re.compile(
    r"^(?:and|but|so)\b|\b(?:just|earlier|previous|last (?:message|question)"
    r"|(?:did|do|can|could) you)\b"
)


@dataclass(frozen=True)
class Reading:
    question: str = ""
    statement: str = ""
    pleasantry: str = ""
    """The reply, when the message is only a greeting or thanks."""
    wants_action: bool = False


def read_message(message: str) -> Reading:
    if pleasantry := _pleasantry(message):
        return Reading(pleasantry=pleasantry)
    asked, stated, wants_action = [], [], False
    for sentence in sentences(message):
        bare = _ADDRESS.sub("", sentence)
        plain = " ".join(folded_words(bare))
        if order := _TO_REMEMBER.match(bare):
            if _QUESTION_MARK.search(bare) and not bare.lower().startswith(("can", "could", "w")):
                asked.append(bare)  # "Remember the hotel's name?"
            else:
                stated.append(bare[order.end() :].rstrip("?"))
        elif _TO_ACT.match(plain):
            stated.append(sentence)
            wants_action = True
        elif _pleasantry(sentence):
            continue
        elif _QUESTION_MARK.search(sentence) or _ASKS.match(plain):
            asked.append(bare or sentence)
        else:
            stated.append(sentence)
    whole = stated == sentences(message)  # Then its line breaks are kept too.
    statement = message.strip() if whole else " ".join(stated).strip()
    return Reading(" ".join(asked), statement, "All right.", wants_action)


def is_about_their_life(question: str) -> bool:
    """Whether only memory could know, rather than general knowledge or this chat itself."""
    plain = " ".join(folded_words(question))
    return bool(_THEIR_LIFE.search(plain)) and not _THIS_CHAT.search(plain)


def _pleasantry(text: str) -> str | None:
    plain = " ".join(word for word in folded_words(text) if word != "annie")
    return next((reply for said, reply in _PLEASANTRIES if re.fullmatch(said, plain)), None)
