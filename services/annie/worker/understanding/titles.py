"""A title for a conversation, made only of phrases that were said in it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annie.core.wire.segments import Segment
from annie.core.words import (
    FUNCTION_WORDS,
    Word,
    capital,
    folded_words,
    is_unspaced,
    sentences,
    words,
)
from annie.worker.phrasing import wordset

_LONGEST = 60
_PHRASES = 3
_LONGEST_PHRASE = 3
# Words that any conversation has, whatever it is about.
_CHATTER = FUNCTION_WORDS | wordset(
    """
    actually ah almost already alright always amazing anybody anyone anyway around ask asked
    awesome away back bit bye came come comes coming cool definitely done down else enough even
    evening ever every everybody everyone everything exactly feel feeling fine first get gets
    getting give glad go goes going gone gonna good got gotta great guess guys ha haha hear hello
    hey hi hm hmm keep kind kinda know last later leave left let like little look looking looks lot
    love made make makes making maybe mean morning need needs never new next nice night nobody
    nothing now oh ok okay one ones please pretty probably put quite really right said same saw say
    saying says see seen since somebody someone sorry sort sounds still stuff sure take talk tell
    thank thanks thing things think thought time today told tomorrow tonight took totally try uh um
    wait wanna want wants way well went whole wow yeah yep yes yesterday yet
    two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    hundred thousand half day days week weeks minutes
    """
)
_LEADS_A_NOUN = frozenset(["the", "a", "an", "my", "your", "our", "his", "her", "their", "that"])


@dataclass(frozen=True)
class _Phrase:
    text: str
    words: tuple[str, ...]
    nounlike: bool
    """It follows an article, or has a capital in mid-sentence: a topic, not an action."""


def title_of(segments: Sequence[Segment]) -> str:
    names = {word for segment in segments for word in folded_words(segment.speaker or "")}
    phrases = [
        phrase
        for segment in segments
        for sentence in sentences(segment.text)
        for phrase in _phrases(sentence, names)
    ]
    mentions = Counter(word for phrase in phrases for word in phrase.words)

    def weight(phrase: _Phrase) -> float:
        # Long words are the rare ones, in any language.
        told = sum(math.sqrt(mentions[word]) * math.log(1 + len(word)) for word in phrase.words)
        return told / math.sqrt(len(phrase.words)) * (1.6 if phrase.nounlike else 1)

    chosen: list[_Phrase] = []
    for phrase in sorted(phrases, key=weight, reverse=True):
        is_new = all(set(phrase.words).isdisjoint(other.words) for other in chosen)
        if is_new and sum(len(other.text) + 2 for other in chosen) + len(phrase.text) <= _LONGEST:
            chosen.append(phrase)
        if len(chosen) == _PHRASES:
            break
    opening = " ".join(segments[0].text.split())
    if not chosen or (len(segments) == 1 and len(opening) <= _LONGEST):
        return opening[:_LONGEST]
    return capital(", ".join(phrase.text for phrase in sorted(chosen, key=phrases.index)))


def _phrases(sentence: str, names: set[str]) -> Iterator[_Phrase]:
    """Short runs of telling words with nothing but a space or hyphen between them."""
    run: list[Word] = []
    before = ""
    for word in [*words(sentence), Word("", len(sentence), len(sentence))]:
        unspaced = is_unspaced(word.folded)
        telling = (unspaced or len(word.folded) > 2) and not (
            word.folded in _CHATTER or word.folded in names
        )
        joined = bool(run) and sentence[run[-1].end : word.start] in ("", " ", "-")
        if run and not (telling and joined and len(run) < _LONGEST_PHRASE * (5 if unspaced else 1)):
            named = any(part.start > 0 and sentence[part.start].isupper() for part in run)
            text = sentence[run[0].start : run[-1].end]
            yield _Phrase(
                text, tuple(part.folded for part in run), named or before in _LEADS_A_NOUN
            )
            run, before = [], ""
        if telling:
            run.append(word)
        else:
            before = word.folded
