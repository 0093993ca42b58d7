"""Edits that code can make to a letter. One that does not fit gives None."""

import re
from dataclasses import replace

from annie.core.errors import Refused
from annie.core.mail.outgoing import LONGEST_SUBJECT, one_line
from annie.core.words import (
    FUNCTION_WORDS,
    capital,
    folded_words,
    sentence_spans,
    sentences,
    telling_words,
)
from annie.kernel.mail.replies.layout import OPENER, SIGN_OFF, is_signed
from annie.kernel.mail.replies.letter import Letter
from annie.kernel.mail.replies.phrases.framing import capitalised
from annie.kernel.mail.replies.style import FULL_NAME, NAME, Style, form_of, greet

_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "final": -1}
_PARTS = {
    "signature": "signature",
    "sign|clos|end": "sign_off",
    "greet|salut|start|open|begin": "greeting",
    "subject": "subject",
    "quot": "quoted",
    "p": "postscript",
}
# A sign-off and a greeting for each tone.
_TONES = {
    "less formal|informal|casual|relaxed|short": ("Cheers,", f"Hi {NAME},"),
    "formal|professional|polite": ("Kind regards,", f"Dear {NAME},"),
    "warm|friendl|nice|kind": ("Warmly,", f"Hello {NAME},"),
}
_VAGUE = re.compile(r"|(?:something|more|less|a bit|a little|an?)\b.*|\w+er", re.I)
_NOTHING = re.compile(
    r"nothing|none|blank|empty|(?:just |only )?my (?:first )?name(?: only)?", re.I
)
_OWN_GREETING = re.compile(rf"(?:{OPENER})(?P<whom>(?: [\w.'’-]+){{0,3}})[,!:](?P<gap>\s+)", re.I)
_OWN_CLOSING = re.compile(
    rf"(?<=[.!?\n])\s{{0,9}}((?:{SIGN_OFF})[,.!]?)\s{{1,9}}(\w+(?: \w+)?)\.?\Z", re.I
)
_SUBJECT_WORDS = 8
_LONGEST_PART = 100


def with_part(letter: Letter, called: str, value: str, style: Style) -> Letter:
    """With no `value`, another that the owner uses."""
    part = _part(called)
    value = value if part == "signature" else one_line(value)
    said = _unquoted(value)
    if part != "subject" and _NOTHING.fullmatch(value):
        return without_part(letter, called)
    if part in ("subject", "signature"):
        if not said:
            raise Refused(422, f"To what? Say “change the {part} to…”.")
        text = capital(said[:LONGEST_SUBJECT])
        return (
            replace(letter, subject=text) if part == "subject" else replace(letter, signature=text)
        )
    if len(said) > _LONGEST_PART:
        raise Refused(422, f"A greeting or a sign-off has {_LONGEST_PART} characters at most.")
    tone = next((its for tone, its in _TONES.items() if re.search(tone, said, re.I)), None)
    if said == value and _VAGUE.fullmatch(said) and (tone or re.match(r"$|some|an? ", said)):
        return _with_another(letter, part, style, tone)
    said = capital(said)
    if part == "greeting":
        is_bare = re.fullmatch(OPENER, said, re.I) and "there" not in said
        greeting = greet(f"{said} {NAME},", letter.to[0]) if is_bare else said
        return replace(letter, greeting=_with_comma(greeting))
    own_names = folded_words(f"{letter.sender.name} {letter.name}")
    signed = re.fullmatch(r"(.+?)(?:, (\S+(?: \S+)?)| (\S+))", said)
    if signed and is_signed(name := signed[2] or signed[3], own_names):
        return replace(letter, sign_off=_with_comma(signed[1]), name=capital(name))
    return replace(letter, sign_off=_with_comma(said) if letter.name else said)


def signed(letter: Letter, name: str) -> Letter:
    return replace(letter, name=one_line(_unquoted(name))[:_LONGEST_PART])


def calling(letter: Letter, name: str) -> Letter:
    form = form_of(letter.greeting).replace(FULL_NAME, NAME)
    form = form if NAME in form else f"Hello {NAME},"
    return replace(letter, greeting=form.replace(NAME, one_line(_unquoted(name))[:_LONGEST_PART]))


def without_part(letter: Letter, called: str) -> Letter:
    emptied: dict[str, str] = {_part(called): ""}
    return replace(letter, **emptied)  # type: ignore[arg-type]


def undone(letter: Letter, called: str) -> Letter:
    """The last edit, or what it did to the part that is `called` so."""
    if before := letter.earlier:
        part = called and _part(called)
        before = replace(letter, **{part: getattr(before, part)}) if part else before
    if not before or before == letter:
        raise Refused(409, "I can only take back the last change. Tell me what it should be.")
    return before


def with_words(letter: Letter, words: str) -> Letter:
    """A greeting and a sign-off that the owner dictates take the place of the usual ones."""
    own_names = folded_words(f"{letter.sender.name} {letter.name}")
    if (closing := _OWN_CLOSING.search(words)) and is_signed(closing[2], own_names):
        letter = replace(letter, sign_off=capitalised(closing[1]), name=closing[2])
        words = words[: closing.start()]
    if (opening := _OWN_GREETING.match(words)) and (rest := words[opening.end() :]):
        theirs = {*folded_words(" ".join(map(str, letter.to))), "all", "both", "there", "everyone"}
        if "\n" in opening["gap"] or theirs & {*folded_words(opening["whom"])}:
            letter, words = replace(letter, greeting=opening[0].strip()), capitalised(rest)
    return with_body(letter, words)


def with_body(letter: Letter, body: str) -> Letter:
    """A mail that has no subject takes its first words for one."""
    body = re.sub(r"(?<=\S) {2,}|(?<! ) +(?=[,.?!](?:\s|$))", lambda gap: gap[0][1:2], body).strip()
    first = re.split(r"[,;:] ", next(iter(sentences(body)), ""))
    opening = max(first[:2], key=len).rstrip(".").split()
    while len(opening) > _SUBJECT_WORDS:
        opening = opening[:_SUBJECT_WORDS]
        while len(opening) > 1 and opening[-1].lower() in FUNCTION_WORDS:
            opening.pop()
    subject = one_line(" ".join(opening))[:LONGEST_SUBJECT]
    return replace(letter, body=body, subject=letter.subject or capital(subject))


def replaced(letter: Letter, old: str, new: str) -> Letter | None:
    """With no `new`, `old` is "this to that", which may hold more than one "to"."""
    joints = re.finditer(r" (?:to|with|for|into) ", old, re.I)
    pairs = [(old, new)] if new else [(old[: j.start()], old[j.end() :]) for j in joints]
    for before, after in reversed(pairs):
        sought, put = _phrase(before), _unquoted(after).replace("\\", r"\\")
        changed = replace(
            letter,
            greeting=sought.sub(put, letter.greeting),
            body=sought.sub(put, letter.body),
            subject=letter.subject if letter.answers else one_line(sought.sub(put, letter.subject)),
        )
        if changed == letter and sought.search(letter.sign_off):
            changed = replace(letter, sign_off=sought.sub(put, letter.sign_off))
        if changed != letter:
            return changed
    return None


def cut(letter: Letter, words: str) -> Letter | None:
    body, count = _phrase(words).subn("", letter.body)
    body = re.sub(r"(?:^|(?<=[.!?] ))[\s,.!?]*(\w?)", lambda left: left[1].upper(), body)
    return with_body(letter, body) if count else None


def cut_at(letter: Letter, place: str, unit: str) -> Letter | None:
    paragraphs = [found.span() for found in re.finditer(r"(?:.+\n?)+\n*", letter.body)]
    spans = paragraphs if unit.lower() == "paragraph" else sentence_spans(letter.body)
    return _without(letter, spans[_PLACES[place.lower()] :][:1])


def cut_about(letter: Letter, subject: str) -> Letter | None:
    sought = telling_words(subject)
    spans = sentence_spans(letter.body)
    about = [(a, b) for a, b in spans if sought and sought <= {*folded_words(letter.body[a:b])}]
    return _without(letter, about)


def _without(letter: Letter, spans: list[tuple[int, int]]) -> Letter | None:
    body = letter.body
    for start, end in reversed(spans):
        body = body[:start] + body[end:]
    return with_body(letter, body) if spans else None


def _with_another(letter: Letter, part: str, style: Style, tone: tuple[str, str] | None) -> Letter:
    is_greeting = part == "greeting"
    usual = () if tone else style.usual_greetings if is_greeting else style.usual_sign_offs
    stock = [greet(its[is_greeting], letter.to[0]) for its in ([tone] if tone else _TONES.values())]
    now = getattr(letter, part)
    other = next((one for one in (*usual, *stock[style.is_formal :], *stock) if one != now), now)
    return replace(letter, greeting=other) if is_greeting else replace(letter, sign_off=other)


def _part(called: str) -> str:
    return next(part for said, part in _PARTS.items() if re.match(said, called, re.I))


def _phrase(words: str) -> re.Pattern[str]:
    spelt = re.sub("['’]", "['’]", re.escape(_unquoted(words)))
    return re.compile(rf"(?<![\w'’]){spelt}(?!\w)" if spelt else r"(?!)", re.I)


def _unquoted(text: str) -> str:
    return re.sub(r"""\A["“'‘](\s*+\S.*)["”'’]\Z""", r"\1", text.strip(), flags=re.S).strip()


def _with_comma(text: str) -> str:
    return f"{text}," if text[-1].isalnum() else text
