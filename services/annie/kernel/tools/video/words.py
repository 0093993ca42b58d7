"""Getting a video's words: its captions, or else what voice hears in its sound."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from annie.core.background import to_the_end, within
from annie.core.clients import VoiceClient
from annie.core.clock import Clock
from annie.core.errors import Refused, Unavailable
from annie.core.fetching.guard import Forbidden, checked_url
from annie.core.settings import Settings
from annie.core.wire.imports import ImportOptions
from annie.importers.formats import read
from annie.importers.reading import Clip, Hints, Source, Unreadable
from annie.kernel.tools.video.exchange import DOWNLOAD, MOST_HOURS, Video, Wanted
from annie.kernel.tools.video.fetching import FAULTS, NoWords, fetch
from annie.kernel.tools.video.transcript import Line, Transcript, as_lines, read_captions

_SECONDS = {"captions": 35, "sound": 240, "film": 480}
_PROCESSES = 3

Progress = Callable[[Transcript], Awaitable[bool]]
"""Told the words so far before each stretch of sound. Returns whether to go on."""


async def _to_the_last_word(_so_far: Transcript) -> bool:
    return True


class VideoReader:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._allowed = settings.fetch_exceptions
        self._processes = asyncio.Semaphore(_PROCESSES)
        self._folder = settings.home / "run" / "videos"
        shutil.rmtree(self._folder, ignore_errors=True)  # What a crash left.

    async def words(
        self, url: str, so_far: Transcript | None = None, goes_on: Progress = _to_the_last_word
    ) -> Transcript:
        """Raises `NoWords`. Given `so_far`, it carries on from there."""
        words = so_far or await self.captions(url)
        if not words.is_whole and await goes_on(words):
            async with (
                self.fetched(url, "sound") as (_, file),
                aclosing(self.hear(file, words)) as stretches,
            ):
                async for words in stretches:
                    if not await goes_on(words):
                        break
        if not words.lines:
            why = "I heard no speech in it" if words.is_whole else "I had no time to listen"
            raise NoWords(f"It has no captions, and {why}.")
        return words

    async def captions(self, url: str) -> Transcript:
        """Not `is_whole` if it has none."""
        async with self.fetched(url, "captions") as (video, file):
            captions = file.read_bytes() if file.exists() else b""
        lines = await asyncio.to_thread(read_captions, captions)
        words = Transcript(video.title, video.seconds, video.language, lines)
        return words if lines else replace(words, heard_until=0, is_whole=False)

    async def hear(self, file: Path, words: Transcript) -> AsyncGenerator[Transcript, None]:
        """The words so far after each stretch of sound, from `words.heard_until` on."""
        hints = Hints("", self._settings.zone, self._clock.now(), ImportOptions())
        async with VoiceClient(self._settings) as voice:
            with file.open("rb") as sound:
                size = os.fstat(sound.fileno()).st_size
                items = read(Source(file.name, sound, size), "audio", hints)
                clips, end = (item for item in items if isinstance(item, Clip)), 0.0
                try:
                    # The file must stay open for as long as the decoder's thread reads it.
                    while clip := await to_the_end(asyncio.to_thread(next, clips, None)):
                        start, end = end, end + (clip.ended - clip.began).total_seconds()
                        if start >= MOST_HOURS * 3600:
                            return
                        if end > (words.heard_until or 0):
                            heard = await voice.transcribe_in_bulk(clip.wav, words.language)
                            lines = as_lines(Line(start + one.start, one.text) for one in heard)
                            words = replace(words, lines=words.lines + lines, heard_until=end)
                            yield words
                except Unreadable:
                    raise NoWords("It has no captions, and no sound that I can play.") from None
                except (Unavailable, Refused) as error:
                    raise NoWords(f"It has no captions, and I can't listen. {error}") from None
        yield replace(words, seconds=end, is_whole=True)

    @asynccontextmanager
    async def fetched(self, url: str, wants: Wanted) -> AsyncIterator[tuple[Video, Path]]:
        try:
            checked_url(url, self._allowed)
        except Forbidden as reason:
            raise NoWords(str(reason)) from None
        self._folder.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._folder) as folder:
            video = await within(
                self._clock, _SECONDS[wants], self._in_turn(url, wants, Path(folder))
            )
            if video is None:
                raise NoWords(FAULTS["no_answer"])
            yield video, Path(folder, DOWNLOAD)

    async def _in_turn(self, url: str, wants: Wanted, folder: Path) -> Video:
        async with self._processes:
            return await fetch(url, wants, folder, self._settings)
