"""What a sentence of her thinking must pass to be shown."""

import re
from collections.abc import Sequence

from annie.core.prose.thoughts import faults_of_thought, stems, unquoted
from annie.core.words import ends_sentence, folded_words

LONGEST_SENTENCE = 300
_FEWEST_WORDS = 4
_STEM = 5
_ALIKE = 0.7

_WAKING_BODY = re.compile(
    r"^(?:just )?(?:woke|waking|slept|sleeping|dream\w*|sipping|lying|sitting|stretching|yawning)\b"
)
_ABOUT_THE_TASK = re.compile(
    r"\b(?:annie|prompts?|instructions?|first[- ]person|sentences?|tags?|persona|assistant"
    r"|transcript (?:is|says|shows)|(?:my|the) (?:response|answer|output|task is))\b|^let me\b"
)


def fault_in(sentence: str, sources: Sequence[str], earlier: Sequence[str]) -> str | None:
    """The kind of its first fault. `earlier` is what she has already thought."""
    is_too_short = len(folded_words(sentence)) < _FEWEST_WORDS
    if is_too_short or len(sentence) > LONGEST_SENTENCE or not ends_sentence(sentence):
        return "no_sentence"
    own = unquoted(sentence).casefold()
    if _WAKING_BODY.match(own):
        return "not_her_own"
    if _ABOUT_THE_TASK.search(own):
        return "about_the_task"
    if faults := faults_of_thought(sentence, sources):
        return faults[0]
    said = stems(sentence, _STEM)
    if said.isdisjoint(stems("\n".join(sources), _STEM)):
        return "ungrounded"
    if any(len(said & stems(one, _STEM)) >= _ALIKE * len(said) for one in earlier):
        return "repeated"
    return None
