"""What one pass of Whisper made of a clip, and how far it can be believed."""

from dataclasses import dataclass, replace

from annie.core.words import folded_words

_LOOP_REPEATS = 4
_ANSWERS = {"yes", "yeah", "yep", "no", "nope", "nah"}


@dataclass(frozen=True)
class Guess:
    text: str
    likelihood: float
    """The mean logarithm of its tokens' probabilities."""
    no_speech: float
    """Whisper's own probability that nobody spoke."""
    ran_on: bool = False
    """It was stopped, having said more than anybody could in the time."""

    @property
    def words(self) -> list[str]:
        return folded_words(self.text)

    @property
    def is_noise(self) -> bool:
        """The likelier it is that nobody spoke, the likelier the words must be."""
        if self.ran_on:  # A loop is very sure of itself.
            return self.no_speech > 0.4
        return self.no_speech > 0.15 and self.likelihood < -2 + 2 * self.no_speech

    def is_sure(self, least_likelihood: float) -> bool:
        """A window that is too short makes Whisper unsure, or say the clip's end again."""
        stutters = self.ran_on or _repeated_end(self.words, 2) > 0
        return self.likelihood >= least_likelihood and not (stutters or self.is_noise)

    def confirms(self, other: "Guess") -> bool:
        return self.words == other.words and not self.ran_on

    def is_mostly(self, hints: str) -> bool:
        hinted = set(folded_words(hints))
        return 2 * sum(word in hinted for word in self.words) > len(self.words)

    def without_loop(self) -> "Guess":
        """What went round at the end is said once. Nothing is left if that is a word or two."""
        pieces = self.text.split()[:-1]  # The last may be cut short.
        if not (period := _repeated_end(pieces, 3)):
            return self
        while len(pieces) > period and pieces[-1] == pieces[-1 - period]:
            pieces.pop()
        return replace(self, text=" ".join(pieces) if len(pieces) > 2 else "")


def likelier(hinted: Guess, plain: Guess, hints: str) -> Guess:
    """Hints may respell what was said, but neither add to it nor turn a "no" into "Noor"."""
    is_longer = len(hinted.words) > len(plain.words) + 1
    hides_answer = bool(_ANSWERS.intersection(plain.words).difference(hinted.words))
    is_invented = hinted.is_mostly(hints) and (is_longer or hides_answer)
    is_worse = hinted.likelihood < plain.likelihood
    return plain if plain.is_noise or is_invented or is_worse else hinted


def is_babble(text: str) -> bool:
    """No words, or a few words going round in a loop."""
    spoken = folded_words(text)
    return not spoken or any(
        spoken[period:] == spoken[:-period] for period in range(1, len(spoken) // _LOOP_REPEATS + 1)
    )


def _repeated_end(words: list[str], times: int) -> int:
    """The length of the shortest phrase that ends `words` so many `times` over, or 0."""
    lengths = range(1, len(words) // times + 1)
    return next((n for n in lengths if words[-n:] * times == words[-n * times :]), 0)
