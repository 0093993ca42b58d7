"""The one path from text to index terms, for segments and queries alike."""

from collections.abc import Iterator
from functools import lru_cache

import tantivy

from annie.core.words import FUNCTION_WORDS, fold, is_unspaced, words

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
        return [self.stem(word) for word in _pieces(text)]

    def of_query(self, text: str) -> list[str]:
        """Without repeats, and without function words unless there is nothing else."""
        pieces = list(_pieces(text))
        telling = [word for word in pieces if word not in FUNCTION_WORDS]
        return list(dict.fromkeys(self.stem(word) for word in telling or pieces))


def _pieces(text: str) -> Iterator[str]:
    """Words; and where a script has no spaces, or glues particles on, pairs of characters."""
    previous = None
    for word in words(text):
        if "'" in word.folded and word.folded not in FUNCTION_WORDS:
            yield from (part for part in word.folded.split("'") if len(part) > 1)
        elif word.folded.strip():
            yield word.folded
        if previous and previous.end == word.start and is_unspaced(word.folded):
            yield fold(text[previous.start : word.end])
        if "가" <= word.folded[:1] <= "힣" and len(word.folded) > 2:
            yield from (word.folded[i : i + 2] for i in range(len(word.folded) - 1))
        previous = word if is_unspaced(word.folded) else None
