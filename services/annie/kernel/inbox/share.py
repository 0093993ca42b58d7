"""What was shared, by whichever door."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath

from annie.core.errors import Refused
from annie.core.wire.inbox import MAX_SAVED_FILE, NewSave, SaveOptions
from annie.importers.passages import tidy
from annie.kernel.inbox.links import key_of, links_in, media_key_of, position_in, web_address
from annie.kernel.inbox.orders import WORDS_BESIDE_A_LINK, apart, read_order
from annie.kernel.inbox.readers.files import suffix_of
from annie.kernel.inbox.readers.passages import one_line
from annie.kernel.inbox.readers.text import read_text
from annie.kernel.inbox.readers.web import unread
from annie.kernel.inbox.save import Piece
from annie.kernel.inbox.wishes import Wishes, read_wishes
from annie.kernel.tools.video.orders import IS_A_VIDEO

_LONGEST_STEM = 100


@dataclass(frozen=True)
class Share:
    key: str
    """Two shares with one key are one save."""
    piece: Piece
    """A text as it was read, or else a name to go by until it is."""
    url: str | None = None
    content: bytes | None = None
    wishes: Wishes = Wishes()  # noqa: RUF009 - it is frozen

    def wishing(self, wishes: Wishes) -> "Share":
        return replace(self, wishes=self.wishes | wishes)


def share_of_link(given: str) -> Share:
    """Raises `Refused`."""
    url = web_address(given)
    is_played = IS_A_VIDEO.search(url)
    # In a video's link, a position marks a moment in it. In an episode's, it is where one stopped.
    is_filmed = is_played and not is_played[0].lower().startswith((".mp3", ".m4a", ".ogg"))
    wishes = Wishes(stopped_at=None if is_filmed else position_in(url))
    return Share(media_key_of(url) if is_played else key_of(url), unread(url), url, wishes=wishes)


def share_of_text(text: str, *, is_owners: bool = False) -> Share:
    """Blocking. The words beside a link ask for nothing unless they are the owner's own."""
    piece, links = read_text(text), links_in(text)
    if len(links) == 1 and (piece.kind == "text" or links[0] == text.strip()):
        remark, order = apart(text)[1], read_order(text) if is_owners else None
        is_shared = order or not _is_inside_a_sentence(links[0], text)
        if is_shared and len(remark.split()) <= WORDS_BESIDE_A_LINK:
            return share_of_link(links[0]).wishing(order.wishes if order else Wishes(rest=remark))
    if not any(passage.text for passage in piece.passages):
        raise Refused(422, "text: there is nothing in it to save.")
    return Share(_digest(tidy(text).encode()), piece)


def share_of_request(new: NewSave) -> Share:
    if new.url and new.url.strip():
        return share_of_link(new.url).wishing(wishes_of(new))
    is_owners = new.origin == "owner" and not new.clipboard
    return share_of_text(new.text or "", is_owners=is_owners).wishing(wishes_of(new))


def share_of_file(name: str, content: bytes, options: SaveOptions) -> Share:
    if len(content) > MAX_SAVED_FILE:
        raise Refused(413, f"file: it is larger than {MAX_SAVED_FILE // 10**6} MB.")
    if not content:
        raise Refused(422, "file: it is empty.")
    given = PureWindowsPath(name)
    name = one_line(given.stem, _LONGEST_STEM) + one_line(given.suffix, 10) or "file"
    piece = Piece(kind="file", title=name, suffix=suffix_of(name, content))
    return Share(_digest(content), piece, content=content, wishes=wishes_of(options))


def wishes_of(options: SaveOptions) -> Wishes:
    if options.origin != "owner":
        return Wishes(rest=options.note.strip())
    given = Wishes(options.groceries, options.keep_video, options.stopped_at, options.replace)
    return read_wishes(options.note) | given


def _is_inside_a_sentence(link: str, text: str) -> bool:
    """A share sheet may add "via @someone" to it."""
    before, _, after = next(line for line in text.split("\n") if link in line).partition(link)
    return bool(before.strip()) and len(after.split()) > 2


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
