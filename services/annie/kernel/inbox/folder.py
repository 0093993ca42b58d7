"""The home's `inbox/`. Blocking, and for one caller at a time."""

import re
from contextlib import suppress
from pathlib import Path

from annie.core.files import is_blank, replace_file, sync, sync_folder
from annie.kernel.inbox.page import ORIGINALS, YOURS
from annie.kernel.inbox.save import SHORT_ID, Save

INBOX = "inbox"
_FRONT_BYTES = 2000


class Folder:
    def __init__(self, home: Path) -> None:
        self._path = home / INBOX
        self._originals = self._path / ORIGINALS

    def page_of(self, save: Save) -> Path:
        return self._path / f"{save.stem}.md"

    def original_of(self, save: Save) -> Path:
        return self._originals / f"{save.id}{save.piece.suffix}"

    def filed(self) -> set[str]:
        """The saves that have a page, wherever the owner has moved it."""
        return {save_id for page in self._path.rglob("*.md") for save_id in _ids_in(page)}

    def has_page(self, save: Save) -> bool:
        """Whatever the owner has made of it, so long as it is not blank."""
        pages = (one for one in self._copies(save.id, everywhere=False) if one.suffix == ".md")
        return any(not is_blank(page) for page in pages)

    def write(self, save: Save, text: str, *, everywhere: bool = False) -> None:
        """With `everywhere`, it also replaces copies that the owner moved or renamed."""
        self._make()
        page = self.page_of(save)
        earlier = [one for one in self._copies(save.id, everywhere) if one.suffix == ".md"]
        tails = dict.fromkeys(_yours(one) for one in earlier)
        replace_file(page, text.encode() + (b"".join(tails) or b"\n"))
        _remove([one for one in earlier if not one.samefile(page)])

    def keep_original(self, save: Save, original: bytes | Path) -> None:
        self._make()
        if isinstance(original, bytes):
            replace_file(self.original_of(save), original)
            return
        original.chmod(0o600)
        with original.open("rb") as file:
            sync(file.fileno())
        original.replace(self.original_of(save))
        sync_folder(self._originals)

    def remove_original(self, save_id: str) -> None:
        _remove(list(self._originals.glob(f"*{save_id}*")))

    def remove(self, save_id: str) -> None:
        """Its page and original, their copies, and drafts that a crash left."""
        _remove(self._copies(save_id, everywhere=True))
        self.remove_original(save_id)

    def _copies(self, save_id: str, everywhere: bool) -> list[Path]:
        found = set(self._path.glob(f"*({save_id[:SHORT_ID]}).md*"))
        if everywhere:
            found.update(page for page in self._path.rglob("*.md") if save_id in _ids_in(page))
        return sorted(found)

    def _make(self) -> None:
        if not self._originals.is_dir():
            self._path.mkdir(mode=0o700, exist_ok=True)
            self._originals.mkdir(mode=0o700, exist_ok=True)
            sync_folder(self._path.parent)
            sync_folder(self._path)


def _ids_in(page: Path) -> set[str]:
    with suppress(OSError), page.open("rb") as file:
        lines = file.read(_FRONT_BYTES).splitlines()
        named = b" ".join(line[3:] for line in lines if line.startswith(b"id:"))
        return set(re.findall(r"[\w-]+", named.decode(errors="replace")))
    return set()


def _yours(page: Path) -> bytes:
    _, marker, tail = page.read_bytes().rpartition(YOURS.encode())
    return tail if marker else b""


def _remove(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)
        sync_folder(file.parent)
