"""Getting the speaker model. Annie works without it, so nothing but enrolment waits for it."""

import asyncio
import re
import shutil
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from annie.core.downloads import cached, download, model_folder
from annie.core.errors import AnnieError, Unavailable
from annie.core.settings import Settings
from annie.voice.speakers.model import SpeakerModel

_ON_THE_HUB = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)/(?P<file>\w[\w./+-]*\.onnx)")
_PATIENCE_SECONDS = 120


class ModelSource:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.model: SpeakerModel | None = None
        self.problem = ""
        """Why there is no model."""
        self._tried: Future[None] = Future()
        self._tried.set_result(None)

    async def start(self) -> None:
        """Returns with the model loaded, unless it has yet to be downloaded."""
        self._try()
        name = self._settings.speaker_model
        if not _on_the_hub(name) or model_folder(self._settings.cache, name).exists():
            await self._settled()

    async def required(self) -> SpeakerModel:
        """Tries once more if it must."""
        if self.model is None:
            self._try()
            await self._settled()
        if self.model is None:
            raise Unavailable(f"No speaker model is loaded. {self.problem}")
        return self.model

    def _try(self) -> None:
        if self._tried.done():
            self._tried = Future()
            self._tried.set_running_or_notify_cancel()
            self.problem = "It is still being fetched."
            # A daemon, so that a download that hangs cannot keep Annie from stopping.
            threading.Thread(target=self._load, name="speaker-model", daemon=True).start()

    async def _settled(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(self._tried), _PATIENCE_SECONDS)

    def _load(self) -> None:
        settings = self._settings
        try:
            file = fetch_speaker_model(settings.speaker_model, settings.cache)
            self.model = SpeakerModel(file, settings.speaker_thresholds)
        except AnnieError as error:
            self.problem = str(error)
        except Exception as error:  # onnxruntime's errors have no base of their own.
            self.problem = (
                f"ANNIE_SPEAKER_MODEL is not an ONNX model that turns samples or filterbanks into "
                f"one vector ({type(error).__name__})."
            )
        self._tried.set_result(None)


def fetch_speaker_model(name: str, cache: Path) -> Path:
    if name.lower() == "off":
        raise AnnieError("ANNIE_SPEAKER_MODEL is off.")
    place = Path(name).expanduser()
    if parts := _on_the_hub(name):

        def fill(folder: Path) -> None:
            with TemporaryDirectory(dir=folder) as published:
                try:
                    download(parts["repository"], [parts["file"]], Path(published))
                except AnnieError as error:
                    raise AnnieError(
                        f"{parts['repository']} could not be downloaded from Hugging Face. "
                        "`annie enroll` tries again; docs/voice.md has a way without it."
                    ) from error
                shutil.move(Path(published, parts["file"]), folder / "model.onnx")

        place = cached(model_folder(cache, name), fill)
    files = [place] if place.is_file() else list(place.glob("*.onnx"))
    if len(files) != 1:
        raise AnnieError(
            "ANNIE_SPEAKER_MODEL must be an .onnx file, a folder that holds one, or "
            "OWNER/REPOSITORY/FILE.onnx on Hugging Face."
        )
    return files[0]


def _on_the_hub(name: str) -> re.Match[str] | None:
    return None if Path(name).exists() else _ON_THE_HUB.fullmatch(name)
