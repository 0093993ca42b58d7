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


class Terms:
    def __init__(self, language: str) -> None:
        builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
        if stemmer := _STEMMERS.get(language):
            builder = builder.filter(tantivy.Filter.stemmer(stemmer))
        analyzer = builder.build()
        self.stem = lru_cache(50_000)(lambda word: analyzer.analyze(word[:_LONGEST_TERM])[0])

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
