"""How far one part of the index has followed the segments table."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import structlog

from annie.core.files import replace_file
from annie.core.wire.fields import Wire

log = structlog.get_logger()


class _State(Wire):
    recipe: str
    indexed: int = 0


class Progress:
    """A part that is missing, unreadable or made by another recipe is started afresh."""

    def __init__(self, folder: Path, recipe: str, files: Sequence[str], changes: int) -> None:
        self._file = folder / "state.json"
        self._recipe = recipe
        self.indexed = 0
        """The last change that this part holds."""
        with suppress(OSError, ValueError):
            state = _State.model_validate_json(self._file.read_bytes())
            is_whole = all((folder / file).exists() for file in files)
            if is_whole and state.recipe == recipe and state.indexed <= changes:
                self.indexed = state.indexed
        if not self.indexed:
            log.info("index_started_afresh", part=folder.name, changes=changes)
            remove_part(folder)
            folder.mkdir(mode=0o700, parents=True)

    def save(self, change: int) -> None:
        state = _State(recipe=self._recipe, indexed=change)
        replace_file(self._file, state.model_dump_json().encode())


def remove_part(folder: Path) -> None:
    (folder / "state.json").unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
