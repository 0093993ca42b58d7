"""Later words that say a promise was kept, called off or put off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from spacy.tokens import Span, Token

from annie.core.dates import When
from annie.worker.promises.lexicon import ERRANDS, FILLERS, spoken, wordset
from annie.worker.promises.speech import Speech

Outcome = Literal["kept", "cancelled", "moved"]
Side = Literal["promiser", "promisee", "anyone"]

_PAST = {
    "sent": "send", "paid": "pay", "brought": "bring", "bought": "buy", "gave": "give",
    "given": "give", "got": "get", "made": "make", "did": "do", "done": "do", "took": "take",
    "taken": "take", "wrote": "write", "written": "write", "rang": "ring", "spoke": "speak",
    "spoken": "speak", "told": "tell", "put": "put", "read": "read", "went": "go", "gone": "go",
    "came": "come", "left": "leave", "set": "set", "found": "find", "fed": "feed", "lent": "lend",
    "drove": "drive", "met": "meet", "ran": "run", "built": "build", "hung": "hang", "cut": "cut",
    "kept": "keep", "had": "have", "drew": "draw",
}  # fmt: skip
_RECEIVING = wordset("get receive arrive come land reach see read collect pick")
_THANKS = r"(?:thanks|thank you|thx|cheers|ta)(?: \w+){0,3}? for"
_PRESENTS = r"here(?:'s| is| are)|(?:here|there) you (?:go|are)|as promised|attached"
_IN_PLACE = (
    r"(?:is|are|\w+'s|\w+'re) (?:all |now |already )?(?:ready|done|sorted|back|live|up|in(?=\W*$)"
    r"|(?:in|on) your \w+|with you|on (?:its|the) way|working(?: again| now))"
)
_RELEASES = (
    r"no need|(?:don't|do not|needn't) (?:bother|worry about)|never ?mind|forget (?:about|the|that|it)"
    r"|you (?:don't|do not|no longer) (?:have|need) to|you needn't|(?:don't|do not|won't) need"
    r"|no longer need|not needed|not required|scrap|scratch|skip the|call off|cancel(?= (?:the|that|it))"
)  # fmt: skip
_WITHDRAWS = (
    r"(?:i|we) (?:can't|cannot|can not|won't be able to|won't(?: be)?|will not be able to)"
    r"|(?:i'm|i am|we're) (?:not (?:going to|gonna|able to)|no longer)|(?:back|pull|drop) out of"
)
_OFF = r"(?:is|are|\w+'s|was|got|been) (?:cancell?ed|called off|scrapped|not happening|off(?=\W*$))"
_PUTS_OFF = (
    r"(?:push|mov|postpon|shift|bump|reschedul|slipp?|delay)(?:e|ed|ing)?|make (?:it|that)|instead"
    r"|(?:will|\w+'ll|going to) have to (?:be|wait)|can wait"
)
_MAY_REPORT = spoken(
    rf"\w+ed|{'|'.join(_PAST)}|{_THANKS}|{_PRESENTS}|{_IN_PLACE}|{_RELEASES}|{_WITHDRAWS}|{_OFF}"
    rf"|{_PUTS_OFF}"
)
_SET_PHRASES: tuple[tuple[re.Pattern[str], Outcome, Side], ...] = (
    (spoken(_PUTS_OFF), "moved", "anyone"),
    (spoken(_RELEASES), "cancelled", "promisee"),
    (spoken(_WITHDRAWS), "cancelled", "promiser"),
    (spoken(_OFF), "cancelled", "anyone"),
    (spoken(_THANKS), "kept", "promisee"),
    (spoken(_PRESENTS), "kept", "promiser"),
    (spoken(_IN_PLACE), "kept", "promiser"),
)
_UNREAL = spoken(
    r"not|never|\w+n't|no|yet|still|almost|nearly|half|partly|if|once|when|until|unless|whether|wish"
    r"|should|would|could|will|\w+'ll|\w+'d|must|might|can|need(?:s|ed)?|forgot|meant|supposed|tried"
    r"|going to|gonna|have to|thought|hope|promised|started|wrong|last (?:year|month|time)|make sure"
)  # fmt: skip
_PHONED = spoken(r"off the phone (?:with|to)|had a (?:\w+ )?(?:call|chat|word) with")
_DID_YOU = spoken(
    r"(?:did|have) (?:you|u)(?: (?:manage|remember|get a chance|get round) to| ever)?"
)
_YES = spoken(r"ye[sp]|yeah|yup|ya|haan|i did|i have|of course|sure did")
_ASKS = re.compile(
    r"\W*(?:(?:and|so|hey|oh|\w+,) )*(?:did|have|has|had|is|was|were|are|do|does|can|could|will|"
    r"when|where|why|what|who|how)(?:n['’]t)? (?:you|u|he|she|they|we|the|it|that|my|your|is|are|did)\b",
    re.IGNORECASE,
)  # fmt: skip


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    side: Side
    """Who must have said it, for it to count."""
    clause: Span
    verb: str = ""
    """Empty if the words would fit any act: "thanks for", "it's done"."""
    doer: str = ""
    """Someone other than the speaker or hearer, who is said to have done it."""
    when: When | None = None


def may_report(text: str) -> bool:
    return _MAY_REPORT.search(text) is not None


def reports(speech: Speech) -> Iterator[Report]:
    for clause in _clauses(speech):
        if not _ASKS.match(clause.text) and clause[-1].text != "?":
            yield from _set_phrases(speech, clause)
            yield from filter(None, (_deed(clause, token) for token in clause))
            if _PHONED.search(clause.text):
                yield Report("kept", "promiser", clause, "call")


def confirmation(question: Speech, answer: Speech) -> Report | None:
    """A yes to "did you pay it?"."""
    asked = _DID_YOU.search(question.turn.text)
    verb = question.verb_from(asked.end()) if asked else None
    first = answer.sentences[0]
    if verb is None or not _YES.match(first.text) or _UNREAL.search(first.text):
        return None
    return Report("kept", "promiser", first[:1], _PAST.get(verb.lower_) or _lemma(verb))


def may_confirm(question: str, answer: str) -> bool:
    return bool(_YES.match(answer) and _DID_YOU.search(question))


def _clauses(speech: Speech) -> Iterator[Span]:
    for sentence in speech.sentences:
        start = sentence.start
        for token in sentence[1:]:
            is_long = token.i - start > 25
            follows_comma = token.nbor(-1).text in ",;" and not _is_bound(
                speech.doc[start : token.i]
            )
            is_new = token.lower_ in ("but", "because", "so") or (
                token.lower_ in ("i", "we")
                and token.i - start > 3
                and token.nbor(-1).pos_ != "SCONJ"
            )
            if is_long or follows_comma or is_new:
                yield speech.doc[start : token.i]
                start = token.i
        yield speech.doc[start : sentence.end]


def _is_bound(before: Span) -> bool:
    return before[0].lower_ in ("if", "once", "when", "unless")


def _set_phrases(speech: Speech, clause: Span) -> Iterator[Report]:
    whens = [w for w in speech.whens if clause.start_char <= w.start < clause.end_char]
    for pattern, outcome, side in _SET_PHRASES:
        if not (found := pattern.search(clause.text)):
            continue
        lead, rest = clause.text[: found.start()], clause.text[found.end() :]
        if _UNREAL.search(lead) and outcome != "moved":
            continue
        if outcome == "moved" and whens and whens[-1].names_day:
            yield Report(outcome, side, clause, when=whens[-1])
        elif outcome == "cancelled" and not re.search(r"\b(?:yet|until|till|before|now)\b", rest):
            verb = speech.verb_from(clause.start_char + found.end()) if side == "promiser" else None
            lemma = verb.lemma_.lower() if verb is not None else ""
            yield Report(outcome, side, clause, lemma, when=whens[0] if whens else None)
        elif outcome == "kept" and not re.search(r"\b(?:remind|offer|agree|promis|wait)", rest):
            yield Report(outcome, side, clause)


def _deed(clause: Span, token: Token) -> Report | None:
    """A verb in the past, the perfect or the passive, that is asserted."""
    word, doc = token.lower_, token.doc
    lead = doc[clause.start : token.i]
    is_first = all(
        t.is_punct or t.lower_ in FILLERS | {"already", "finally", "and", "all"} for t in lead
    )
    is_past = token.tag_ in ("VBD", "VBN") and token.dep_ not in ("amod", "acl", "relcl")
    looks_past = word in _PAST or word.endswith("ed")
    if not looks_past or not (is_past or (is_first and word not in ("put", "set", "read", "cut"))):
        return None
    rest = doc[token.i + 1 : clause.end]
    if _UNREAL.search(lead.text) or re.search(
        r"^(?:to|no|nothing)\b(?<!spoke )|\b(?:half|wrong|voicemail)\b",
        rest.text if word not in ("spoke", "spoken", "talked", "went", "replied", "wrote") else "",
    ):
        return None
    verb = _PAST.get(word) or _lemma(token)
    subjects = [t for t in lead if t.dep_ in ("nsubj", "nsubjpass") or t.lower_ in ("i", "we")]
    subject = subjects[-1] if subjects else None
    is_passive = any(t.lemma_ == "be" or t.lower_ in ("'s", "’s") for t in lead[-3:])
    if subject is None or subject.lower_ in ("i", "we") or is_passive:
        return Report("kept", "anyone" if verb in _RECEIVING else "promiser", clause, verb)
    if subject.lower_ == "you":
        return Report("kept", "promisee", clause, verb)
    if verb in ("arrive", "come", "land") and subject.pos_ != "PROPN":
        return Report("kept", "promisee", clause)
    return Report("kept", "anyone", clause, verb, doer=subject.text)


def _lemma(token: Token) -> str:
    """The parser takes the first word of "Booked the table" for a name."""
    word = token.lower_
    guesses = (word, word[:-1], word[:-2], word[:-3], f"{word[:-3]}y")
    return next((guess for guess in guesses if guess in ERRANDS), token.lemma_.lower())
