"""Running Whisper on no more of its 30-second window than a clip needs."""

from collections.abc import Iterator
from pathlib import Path

import ctranslate2
import numpy as np
import structlog
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from annie.voice.speech.audio import RATE, Audio
from annie.voice.speech.guess import Guess, is_babble, likelier

log = structlog.get_logger()

_WHOLE_WINDOW = 30
_FRAMES_A_SECOND = 100
_MOST_TOKENS = 220  # Whisper has room for this many of hints, and as many of speech.
# Seconds of silence after the clip, and the likelihood below which the next window is tried.
# They are for English: in other languages they cost accuracy and, being redone, save no time.
_SHORT_WINDOWS = ((4, -0.5), (12, -1.4))
_LONGEST_SHORT_WINDOW = 22
# The widths of `base` and `small`. `tiny` fails on short windows, and larger ones are unmeasured.
_BEARS_SHORT_WINDOWS = {512, 768}
_UNSURE = -0.8
_SHORTEST_HALF = 4 * RATE


class Window:
    """A clip as the encoder has taken it in."""

    def __init__(self, model: WhisperModel, clip: Audio, seconds: float, language: str) -> None:
        self.seconds = len(clip) / RATE
        self._model = model
        padded = np.pad(clip, (0, max(round(seconds * RATE) - len(clip), 0)))
        features = model.feature_extractor(padded)[:, : round(seconds * _FRAMES_A_SECOND)]
        self._encoded = model.encode(features)
        is_multilingual = model.model.is_multilingual
        if is_multilingual and language not in model.supported_languages:
            language = model.model.detect_language(self._encoded)[0][0][0].strip("<|>")
        self._tokenizer = Tokenizer(model.hf_tokenizer, is_multilingual, "transcribe", language)

    def guess(self, hints: str) -> Guess:
        hinted = self._decode(hints)
        if not hints or (hinted.likelihood > _UNSURE and not hinted.is_mostly(hints)):
            return hinted
        return likelier(hinted, self._decode(""), hints)

    def align(self, text: str) -> list[tuple[str, float, float]]:
        """Each piece of the text, with its start and end."""
        frames = max(round(self.seconds * _FRAMES_A_SECOND), 2)
        found = self._model.find_alignment(
            self._tokenizer, [self._tokens(text)], self._encoded, frames
        )
        return [(piece["word"], float(piece["start"]), float(piece["end"])) for piece in found[0]]

    def _decode(self, hints: str) -> Guess:
        tokenizer = self._tokenizer
        prompt = [tokenizer.sot_prev, *self._tokens(f"{hints}.")[:_MOST_TOKENS]] if hints else []
        prompt += [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        tokens_a_second = 8 if tokenizer.language_code == "en" else 24
        most = min(12 + round(tokens_a_second * self.seconds), _MOST_TOKENS)
        (result,) = self._model.model.generate(
            self._encoded,
            [prompt],
            beam_size=1,
            max_length=most + max(most, len(prompt)),  # CTranslate2 writes half of it at most.
            return_scores=True,
            return_no_speech_prob=True,
        )
        (tokens,), (score,) = result.sequences_ids, result.scores
        text = tokenizer.decode(tokens).strip()
        likelihood = score * len(tokens) / (len(tokens) + 1)  # The ending counts as one more.
        return Guess(text, likelihood, result.no_speech_prob, ran_on=len(tokens) >= most)

    def _tokens(self, text: str) -> list[int]:
        """Text that spells one of Whisper's control tokens must not become one."""
        tokens = self._tokenizer.encode(f" {text}")
        return [token for token in tokens if token < self._tokenizer.eot]


class Engine:
    """One loaded copy of the model, on the GPU if there is one that works. Blocking."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._bears_short_windows = False
        if ctranslate2.get_cuda_device_count():
            try:
                self._model = WhisperModel(str(folder), "cuda", compute_type="auto")
                self._try_out()
            except (RuntimeError, ValueError) as error:
                log.warning("gpu_unusable_so_whisper_runs_on_cpu", cause=str(error))
            else:
                log.info("whisper_runs_on_gpu")
                return
        self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads)
        self._bears_short_windows = self._try_out() in _BEARS_SHORT_WINDOWS

    def hear(self, clip: Audio, language: str, hints: str) -> Iterator[tuple[float, Window, Guess]]:
        """What was said, if anything, with the second at which its window starts."""
        window, guess = self._best_guess(clip, language, hints)
        if guess.ran_on and len(clip) >= 2 * _SHORTEST_HALF:
            # A loop, or a script that takes more tokens than there is room for.
            cut = _quiet_middle(clip)
            yield from self.hear(clip[:cut], language, hints)
            for start, window, guess in self.hear(clip[cut:], language, hints):
                yield start + cut / RATE, window, guess
            return
        guess = guess.without_loop() if guess.ran_on else guess
        if not (guess.is_noise or is_babble(guess.text)):
            yield 0, window, guess

    def _best_guess(self, clip: Audio, language: str, hints: str) -> tuple[Window, Guess]:
        """Ever longer windows, until Whisper is sure or says the same twice."""
        earlier = None
        short_windows = _SHORT_WINDOWS if self._bears_short_windows and language == "en" else ()
        for padding, least_likelihood in short_windows:
            if (seconds := len(clip) / RATE + padding) > _LONGEST_SHORT_WINDOW:
                break
            window = Window(self._model, clip, seconds, language)
            guess = window.guess(hints)
            is_repeated = earlier and (guess.confirms(earlier) or guess.is_noise & earlier.is_noise)
            if is_repeated or guess.is_sure(least_likelihood):
                return window, guess
            earlier = guess
        window = Window(self._model, clip, _WHOLE_WINDOW, language)
        return window, window.guess(hints)

    def _try_out(self) -> int:
        """Returns the model's width. A GPU that lacks its libraries fails only when it is used."""
        silence = self._model.feature_extractor(np.zeros(RATE, np.float32))
        return int(self._model.encode(silence).shape[-1])


def _quiet_middle(clip: Audio) -> int:
    tenth = RATE // 10
    places = range(len(clip) // 3, 2 * len(clip) // 3, tenth // 2)
    return min(places, key=lambda at: np.square(clip[at - tenth : at + tenth]).sum())
