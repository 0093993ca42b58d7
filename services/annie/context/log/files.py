"""The log on disk: JSON Lines files, each named for its first record."""

import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from importlib.resources.abc import Traversable
from itertools import islice, takewhile
from pathlib import Path

import structlog
from filelock import FileLock, Timeout

from annie.context.log import lines
from annie.context.log.records import Change, Record
from annie.core.errors import AnnieError
from annie.core.files import replace_file, sync, sync_folder

log = structlog.get_logger()

_FILE_BYTES = 32_000_000


class Log:
    """Blocking, and for one caller at a time."""

    def __init__(self, folder: Path, file_bytes: int = _FILE_BYTES) -> None:
        self.folder = folder
        self._file_bytes = file_bytes
        files = self._files()
        self._file = files[-1] if files else self._file_starting_at(1)
        self.last_seq, self._size = self._recover()

    def append(self, change: Change, now: datetime) -> Record:
        """Returns once the record is on disk. After a failure, the log is as it was."""
        record, line = lines.encode(Record(seq=self.last_seq + 1, stored_at=now, change=change))
        if self._size >= self._file_bytes:
            self._file, self._size = self._file_starting_at(record.seq), 0
        descriptor = os.open(self._file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        try:
            os.ftruncate(descriptor, self._size)  # In case the clean-up below failed last time.
            unwritten = memoryview(line)
            while unwritten:
                unwritten = unwritten[os.write(descriptor, unwritten) :]
            sync(descriptor)
            if self._size == 0:
                sync_folder(self.folder)
        except OSError:
            os.ftruncate(descriptor, self._size)
            raise
        finally:
            os.close(descriptor)
        self.last_seq, self._size = record.seq, self._size + len(line)
        return record

    def read_from(self, first: int) -> Generator[Record, None, None]:
        files = self._files()
        start = max((i for i, file in enumerate(files) if int(file.stem) <= first), default=0)
        expected = min(int(files[start].stem), first) if files else first
        for file in files[start:]:
            with file.open("rb") as stored:
                for number, line in enumerate(stored, 1):
                    if lines.seq_of(line) != expected:
                        raise _damaged(file, number)
                    if expected >= first:
                        yield lines.decode(line)
                    expected += 1

    def verify(self, start: int, last: int) -> int:
        """Check the file that begins at `start`, no further than `last`. Returns the next."""
        file, expected = self._file_starting_at(start), start
        with suppress(FileNotFoundError), file.open("rb") as stored:
            for line in islice(stored, last - start + 1):
                if lines.seq_of(line) != expected:
                    raise _damaged(file, expected - start + 1)
                expected += 1
        if expected <= last and (expected == start or expected not in self.file_starts()):
            raise _damaged(file, expected - start + 1)
        return expected

    def file_starts(self) -> list[int]:
        """The first record of each file."""
        return [int(file.stem) for file in self._files()]

    def rewrite(self, start: int, thinned: Callable[[Change], Change], before: int) -> None:
        """Replace one file, whole or not at all. Only forgetting may do this."""
        file = self._file_starting_at(start)
        for draft in self.folder.glob(f".{file.name}.*"):
            draft.unlink()  # Left by a crash, and it may hold what is being forgotten now.
        old = file.read_bytes().split(b"\n")[:-1]
        new = [line + b"\n" for line in old]
        for number, line in enumerate(new[: max(before - start, 0)]):
            if lines.seq_of(line) != start + number:
                raise _damaged(file, number + 1)
            record = lines.decode(line)
            if (change := thinned(record.change)) != record.change:
                _, new[number] = lines.encode(
                    Record(seq=record.seq, stored_at=record.stored_at, change=change)
                )
        if any(was != line[:-1] for was, line in zip(old, new, strict=True)):
            try:
                replace_file(file, b"".join(new))
            finally:
                self._size = self._file.stat().st_size if file == self._file else self._size

    def _recover(self) -> tuple[int, int]:
        """Find the end of the log, cutting off a last line that a crash left unfinished."""
        seq, size = int(self._file.stem) - 1, 0
        if not self._file.exists():
            return seq, size
        with self._file.open("r+b") as stored:
            for number, line in enumerate(stored, 1):
                found = lines.seq_of(line)
                if found == seq + 1:
                    seq, size = found, size + len(line)
                    continue
                # A write that was cut short lacks its newline or, after a power cut, has holes.
                # Any other bad line was whole once, so it may have been acknowledged: keep it.
                torn = not line.endswith(b"\n") or b"\0" in line
                if not torn or stored.read(1):
                    raise _damaged(self._file, number)
                log.warning("torn_record_dropped", seq=seq + 1, bytes=len(line))
                stored.truncate(size)
                break
            sync(stored.fileno())
        return seq, size

    def _files(self) -> list[Path]:
        return sorted(file for file in self.folder.glob("*.jsonl") if file.stem.isdecimal())

    def _file_starting_at(self, seq: int) -> Path:
        return self.folder / f"{seq:012}.jsonl"


def count_records(folder: Traversable) -> int:
    """Checks each line and changes none. A last one that is unfinished may be being written."""
    count = 0
    files = (file for file in folder.iterdir() if re.fullmatch(r"\d+\.jsonl", file.name))
    for file in sorted(files, key=lambda file: file.name):
        with file.open("rb") as stored:
            whole = takewhile(lambda line: line.endswith(b"\n"), stored)
            for number, line in enumerate(whole, 1):
                count += 1
                if lines.seq_of(line) != count:
                    raise _damaged(file, number)
    return count


@contextmanager
def open_log(home: Path) -> Iterator[Log]:
    folder = home / "log"
    folder.mkdir(mode=0o700, exist_ok=True)
    sync_folder(home)
    lock = FileLock(home / "run" / "log.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise AnnieError(f"Another process is writing {folder}. Run `annie down` first.") from None
    try:
        yield Log(folder)
    finally:
        lock.release()


def _damaged(file: Traversable, line: int) -> AnnieError:
    return AnnieError(
        f"The log is damaged, or records are missing, at line {line} of {file}. "
        "Nothing was changed; put back a copy of the log from a backup."
    )
