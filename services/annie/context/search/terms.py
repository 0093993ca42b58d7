"""The one path from text to index terms, for segments and queries alike."""

from collections.abc import Iterator
from functools import lru_cache

import tantivy

from annie.core.words import FUNCTION_WORDS, Word, fold, is_unspaced, words

_LONGEST_TERM = 60
_STEMMERS = {
    "ar": "arabic", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "fi": "finnish", "fr": "french", "hu": "hungarian", "it": "italian",
    "nl": "dutch", "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian",
    "sv": "swedish", "ta": "tamil", "tr": "turkish",
}  # fmt: skip
# No stemmer undoes these, and "What did I buy?" is answered by "I bought".
_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    ate:eat began:begin bought:buy broke:break broken:break brought:bring built:build came:come
    caught:catch chose:choose chosen:choose drank:drink drew:draw driven:drive drove:drive eaten:eat
    felt:feel flew:fly forgot:forget found:find gave:give given:give gone:go got:get grew:grow
    hid:hide hidden:hide kept:keep knew:know left:leave lent:lend lost:lose made:make met:meet
    paid:pay ran:run rang:ring rode:ride sang:sing saw:see seen:see sent:send slept:sleep sold:sell
    spent:spend swam:swim taken:take taught:teach thought:think threw:throw took:take went:go
    won:win wore:wear written:write wrote:write
    """.split()  # noqa: SIM905
)


class Terms:
    def __init__(self, language: str) -> None:
        builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
        if stemmer := _STEMMERS.get(language):
            builder = builder.filter(tantivy.Filter.stemmer(stemmer))
        analyzer = builder.build()
        plain = _IRREGULAR if language == "en" else {}
        self.stem = lru_cache(50_000)(
            lambda word: analyzer.analyze((plain.get(word) or word)[:_LONGEST_TERM])[0]
        )

    def of_segment(self, text: str) -> list[str]:
        return [self.stem(piece.folded) for piece in pieces(text)]


def pieces(text: str) -> Iterator[Word]:
    """Words; and where a script has no spaces, or glues particles on, pairs of characters."""
    previous = None
    for word in words(text):
        folded = word.folded
        if "'" in folded and folded not in FUNCTION_WORDS:
            parts = (part for part in folded.split("'") if len(part) > 1)
            yield from (Word(part, word.start, word.end) for part in parts)
        elif folded.strip():
            yield word
        if previous and previous.end == word.start and is_unspaced(folded):
            yield Word(fold(text[previous.start : word.end]), previous.start, word.end)
        if "가" <= folded[:1] <= "힣" and len(folded) > 2:
            pairs = (folded[i : i + 2] for i in range(len(folded) - 1))
            yield from (Word(pair, word.start, word.end) for pair in pairs)
        previous = word if is_unspaced(folded) else None
