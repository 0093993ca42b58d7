"""What the owner is told when an import ends."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from annie.core.wire.imports import FileReport, ImportReport

_KINDS_SHOWN = 6


def summary(report: ImportReport, dry_run: bool) -> Iterator[tuple[str, str | None]]:
    """Lines, each with its style. Failures come last, where they are seen."""
    for file in sorted(report.files, key=lambda file: bool(file.errors)):
        outcome = _counts([file], dry_run) if _was_read(file) else "not imported"
        kind = f" ({file.format})" if file.format else ""
        yield f"{file.name}{kind}: {outcome}", "red" if file.errors else None
        if file.left_out:
            kinds = ", ".join(f"{kind} ({count:,})" for kind, count in file.left_out.items())
            yield f"  Left out: {kinds}.", "dim"
        yield from ((f"  {note}", "yellow") for note in file.notes)
        yield from ((f"  {error}", "red") for error in file.errors)
    if report.skipped:
        suffixes = Counter(PurePosixPath(name).suffix.lower() or "other" for name in report.skipped)
        kinds = ", ".join(f"{count:,} {kind}" for kind, count in suffixes.most_common(_KINDS_SHOWN))
        yield f"Passed over {_some(len(report.skipped), 'other file')}: {kinds}.", "dim"
    if len(report.files) > 1:
        failed = sum(bool(file.errors) for file in report.files)
        total = f"{_some(len(report.files), 'file')}: {_counts(report.files, dry_run)}"
        yield total + (f"; {_some(failed, 'file')} with errors." if failed else "."), "bold"


def _was_read(file: FileReport) -> bool:
    return bool(file.stored or file.duplicates or not file.errors)


def _counts(files: list[FileReport], dry_run: bool) -> str:
    stored = _some(sum(file.stored for file in files), "segment")
    if dry_run:
        return f"{stored} read, none stored"
    return f"{stored} stored, {sum(file.duplicates for file in files):,} already known"


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
