"""The files in `journal/`. Everything here blocks, so call it on a thread."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from annie.context.forgetting.thinning import Doomed
from annie.context.journal.sheet import Sheet, parse, turn_ids
from annie.core.files import is_blank, replace_file, sync_folder
from annie.core.wire.notes import NewNote

NAME = "journal"


class Folder:
    def __init__(self, home: Path) -> None:
        self._path = home / NAME

    def names(self) -> set[str]:
        try:
            return {file.name for file in self._path.iterdir()}
        except FileNotFoundError:
            return set()

    def blanks(self) -> list[str]:
        return [file.name for file in self._path.glob("*.md") if is_blank(file)]

    def write(self, name: str, content: bytes, *, over_edits: bool) -> None:
        with suppress(FileNotFoundError):
            present = (self._path / name).read_bytes()
            if present == content or not (over_edits or parse(present)):
                return
        self._path.mkdir(mode=0o700, exist_ok=True)
        replace_file(self._path / name, content)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            (self._path / name).unlink()
            sync_folder(self._path)

    def strays(self, known: Collection[str]) -> list[tuple[str, Sheet]]:
        """Her own pages that the table does not list."""
        found = ((file, parse(content)) for file, content in self._files(but=known))
        return [(file.name, sheet) for file, sheet in found if sheet and file.parent == self._path]

    def remove_drafts(self) -> None:
        """A crash may have left one."""
        for draft in self._path.glob(".*.md.[0-9]*"):
            draft.unlink(missing_ok=True)

    def purge(self, doomed: Doomed, known: Collection[str]) -> None:
        """For what she does not keep level: edited pages, copies, and the owner's own notes."""
        for file, content in self._files():
            if file.parent == self._path and file.name in known and parse(content):
                continue
            text = content.decode(errors="surrogateescape")
            if not doomed.segments.isdisjoint(turn_ids(text)):
                file.unlink(missing_ok=True)
                sync_folder(file.parent)
                continue
            note = NewNote.model_construct(title="", text=text)
            if (redacted := doomed.redacted(note).text) != text:
                replace_file(file, redacted.encode(errors="surrogateescape"))

    def _files(self, but: Collection[str] = ()) -> Iterator[tuple[Path, bytes]]:
        for file in self._path.rglob("*.md*"):
            if file.name not in but and file.is_file() and not file.is_symlink():
                with suppress(FileNotFoundError):
                    yield file, file.read_bytes()
