"""The home's `skills/`. It is read whenever it is used, so a save counts at once."""

import hashlib
import os
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path

import webencodings
from pydantic import BaseModel

from annie.core.errors import Refused
from annie.core.files import replace_file
from annie.core.wire.fields import storable
from annie.core.wire.skills import Author, BrokenSkill
from annie.core.words import folded_words
from annie.kernel.skills.reader import FOLDER_FILE, LARGEST_FILE, Broken, Skill, read_skill

SHIPPED = Path(__file__).with_name("shipped")
MOST_FILES = 500

_DEEPEST = 3  # A cloned collection has collection/skills/name/SKILL.md.


class _Record(BaseModel):
    """Digests by file. It is kept outside the folder, so that no download can vouch for itself."""

    shipped: dict[str, str] = {}
    written: dict[str, tuple[str, str]] = {}
    """With the task that wrote each."""
    trusted: dict[str, str] = {}


@dataclass(frozen=True)
class Installed:
    skill: Skill
    file: str
    digest: str
    author: Author
    trusted: bool


@dataclass(frozen=True)
class Contents:
    skills: dict[str, Installed] = field(default_factory=dict)
    """By `key_of` their names."""
    broken: list[BrokenSkill] = field(default_factory=list)


def key_of(name: str) -> str:
    return "-".join(folded_words(name))


class SkillFolder:
    """Its methods block, and must be called one at a time."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "skills"
        self._record_file = home / "skills.json"

    def install(self, shipped: Path = SHIPPED) -> None:
        """Bring in what is new and update what is unedited. What was deleted stays deleted."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        record = self._record()
        for source in shipped.glob("*.md"):
            content, target = source.read_bytes(), self._folder / source.name
            before = record.shipped.get(source.name)
            if before == _digest(content):
                continue
            if before == (_digest(target.read_bytes()) if target.is_file() else None):
                replace_file(target, content)
            record.shipped[source.name] = _digest(content)
        self._keep(record)

    def read(self) -> Contents:
        record, contents, found = self._record(), Contents(), []
        for place, path in enumerate(islice(_files(self._folder), MOST_FILES + 1)):
            file = storable(path.relative_to(self._folder).as_posix())
            try:
                if place == MOST_FILES:
                    raise Broken(f"only {MOST_FILES} files are read, and it is the first past them")
                found.append(_installed(file, _content(path), record))
            except Broken as cause:
                contents.broken.append(BrokenSkill(file=file, cause=str(cause)))
        # The owner's skill overrides one of Annie's that has its name.
        for one in sorted(found, key=lambda one: one.author != "owner"):
            first = contents.skills.setdefault(key_of(one.skill.name), one)
            if first is not one and one.author == "owner":
                clash = f"{first.file} has the same name"
                contents.broken.append(BrokenSkill(file=one.file, cause=clash))
        return contents

    def write(self, skill: Skill, task_id: str) -> None:
        """A new file. None is ever replaced, whoever wrote it."""
        key, content, record = key_of(skill.name), skill.as_file(), self._record()
        file = f"{key}.md"
        if key in self.read().skills or os.path.lexists(self._folder / file):
            raise Refused(409, "There is already a skill of that name. Choose another.")
        # The record comes first, so that forgetting finds the file whenever a crash falls.
        record.written[file] = (_digest(content), task_id)
        self._keep(record)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        replace_file(self._folder / file, content)

    def trust(self, name: str, trusted: bool) -> None:
        one, record = self.read().skills.get(key_of(name)), self._record()
        if one is None:
            raise Refused(404, "There is no skill of that name. `annie skills` lists them.")
        if trusted:
            record.trusted[one.file] = one.digest
        else:
            record.trusted.pop(one.file, None)
        self._keep(record)

    def forget(self, tasks: Set[str], is_copy: Callable[[str], bool]) -> None:
        """Erase the skills that Annie wrote in those tasks, or that copy forgotten words."""
        record = self._record()
        for file, (_, task_id) in list(record.written.items()):
            path = self._folder / file
            text = webencodings.decode(path.read_bytes(), "utf-8")[0] if path.is_file() else None
            if text is None or task_id in tasks or is_copy(text):
                path.unlink(missing_ok=True)
                del record.written[file]
                record.trusted.pop(file, None)
        self._keep(record)

    def _record(self) -> _Record:
        with suppress(OSError, ValueError):
            return _Record.model_validate_json(self._record_file.read_bytes())
        return _Record()

    def _keep(self, record: _Record) -> None:
        if record != self._record():
            replace_file(self._record_file, record.model_dump_json(indent=1).encode())


def _files(folder: Path, depth: int = 0) -> Iterator[Path]:
    """Markdown at the top, and each folder's SKILL.md. Its other files are its own business."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        return
    visible = [entry for entry in entries if not entry.name.startswith((".", "~$"))]
    if depth and (own := [entry for entry in visible if entry.name.lower() == FOLDER_FILE]):
        yield own[0]
        return
    for entry in visible:
        if os.path.isdir(entry):  # noqa: PTH112 (Path.is_dir raises when permission is denied)
            yield from _files(entry, depth + 1) if depth < _DEEPEST else ()
        elif not depth and entry.suffix.lower() == ".md" and entry.stem.lower() != "readme":
            yield entry


def _content(path: Path) -> bytes:
    try:
        if not path.is_file():  # Reading a pipe would never end.
            raise Broken("it is not a file, or is a link to none")
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Broken(f"it cannot be read ({error.strerror})") from None


def _installed(file: str, content: bytes, record: _Record) -> Installed:
    digest = _digest(content)
    author: Author = "owner"
    if record.shipped.get(file) == digest:
        author = "shipped"
    elif file in record.written and record.written[file][0] == digest:
        author = "annie"
    trusted = author != "owner" or record.trusted.get(file) == digest
    return Installed(_parsed(file, content), file, digest, author, trusted)


_parsed = lru_cache(MOST_FILES)(read_skill)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
