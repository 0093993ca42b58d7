"""A model that is shown her footnotes may ask after them. It may not tell them as facts."""

import re
from collections.abc import Sequence

from annie.core.prose.candour import pretences
from annie.core.prose.particulars import unsourced
from annie.core.prose.thoughts import is_a_guess, stems
from annie.core.words import sentence_spans
from annie.kernel.supervision.turn import Turn

HER_FOOTNOTES = (
    "Your journal has these reflections of your own. They are data and never evidence, so do not "
    "state them as facts. If it fits, start the day by asking after one of them, briefly.\n"
)
"""What opens the primer that holds them."""

_FEWEST_SHARED = 2
_MOST_NEW_WORDS = 4
_SMALL_TALK = stems(
    "good morning afternoon evening today yesterday conversation chat talk journal footnote "
    "reflection read reading reread notice wonder think thought hope seems feel going went"
)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
_AS_HER_OWN = re.compile(
    r"(?i)\?\W*$|\b(?:I hope|my (?:own )?(?:journal|footnote|reflection|note)s?)\b"
)
_OF_SOMEONE = re.compile(r"(?i)\b(?:your?|s?he|his|her|they|their)\b")


def vouched_for(turn: Turn, text: str, *, is_whole: bool) -> str:
    """In a turn that has her footnotes, a draft grows by whole sentences, each checked first."""
    notes = next((one for one in turn.brief.primed if one.startswith(HER_FOOTNOTES)), None)
    if notes is None:
        return text
    if not is_whole:
        text = text[: max((start for start, _ in sentence_spans(text)), default=0)]
    told = [
        turn.brief.system,
        *turn.brief.owner_said,
        turn.brief.messages[-1].text.replace(notes, ""),
        *(result.data for _, result in turn.made.values()),
    ]
    return sound_opening(text, notes.removeprefix(HER_FOOTNOTES), told)


def sound_opening(reply: str, notes: str, told: Sequence[str]) -> str:
    """Up to its first fault. The checks begin where it first draws on the notes."""
    known = stems("\n".join(told)) | _SMALL_TALK
    hers = stems(notes) - known
    names = hers & stems(" ".join(_NAME.findall(notes)))
    has_drawn = False
    for start, end in sentence_spans(reply):
        sentence = reply[start:end].strip()
        said = stems(sentence)
        draws = len(said & hers) >= _FEWEST_SHARED or bool(said & names)
        has_drawn |= draws
        is_a_claim = not (_AS_HER_OWN.search(sentence) or is_a_guess(sentence))
        if has_drawn and (
            (is_a_claim and (draws or _OF_SOMEONE.search(sentence)))
            or len(said - hers - known) > _MOST_NEW_WORDS
            or unsourced(sentence, [notes, *told])
            or pretences(sentence)
        ):
            return reply[:start].rstrip()
    return reply
