"""The words of a video or a podcast, and the episode that a feed stands for."""

from collections.abc import Iterator, Sequence

from annie.importers.passages import LONGEST_PASSAGE
from annie.kernel.inbox.readers.passages import one_line, piece_of, prose
from annie.kernel.inbox.save import Passage, Piece
from annie.kernel.tools.video.transcript import Line, Transcript, stamp

_SENTENCE_SECONDS = 15


def to_be_heard(piece: Piece, stopped_at: int | None) -> Piece:
    detail = f"from {stamp(stopped_at)} on" if stopped_at else ""
    return piece.but(unheard_from=stopped_at or 0, detail=detail, trouble=None)


def heard(piece: Piece, words: Transcript, stopped_at: int | None) -> Piece:
    """`piece`, followed by those of `words` that come after the stop."""
    start = stopped_at or 0
    # The line in which the owner stopped is the last that began before the stop.
    begun = [line for line in words.lines if start - _SENTENCE_SECONDS < line.start <= start]
    lines = [*begun[-1:], *(line for line in words.lines if line.start > start)]
    made = piece_of(
        piece.kind, piece.title, [*piece.passages, *_timed(lines if start else words.lines)]
    )
    piece = piece.but(passages=made.passages, trouble=made.trouble)
    if not (words.is_whole or made.trouble):
        return piece.but(unheard_from=words.heard_until)
    length = f"{stamp(words.seconds)} long" if words.seconds else ""
    if words.seconds and start >= words.seconds:
        trouble = f"It ends before {stamp(start)}, where you stopped."
        return piece.but(unheard_from=None, detail=length, trouble=trouble)
    if not any(passage.role == "speech" for passage in piece.passages):
        piece = piece.but(trouble="I heard no speech in it.")
    source = "from its captions" if words.heard_until is None else ""
    details = [length, source, f"from {stamp(start)} on" if start else ""]
    return piece.but(unheard_from=None, detail=", ".join(filter(None, details)))


def newest_episode(feed: bytes) -> Piece | None:
    from annie.core.feed_files import NotAFeed, parsed  # Most homes never save a podcast.

    try:
        entries = parsed(feed).entries
    except NotAFeed:
        return None
    for entry in sorted(entries, key=lambda one: one.get("published_parsed") or (), reverse=True):
        for file in entry.get("enclosures", []):
            if file.get("href") and file.get("type", "").startswith(("audio/", "video/")):
                title = one_line(entry.get("title", ""))
                return Piece(kind="podcast", title=title, media=file.href, address=file.href)
    return None


def _timed(lines: Sequence[Line]) -> Iterator[Passage]:
    stretch: list[Line] = []
    for number, line in enumerate(lines, 1):
        stretch.append(line)
        text = " ".join(one.text for one in stretch)
        if len(text) > LONGEST_PASSAGE * 2 / 3 or number == len(lines):
            yield from prose(text, mark=f"**{stamp(stretch[0].start)}** ", role="speech")
            stretch = []
