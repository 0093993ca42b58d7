"""Reading what a link leads to. What cannot be read is a `Piece` too, which says why."""

import asyncio
import re
import socket
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from annie.core.fetching.download import UNREACHABLE, Downloader, Page
from annie.core.fetching.guard import Forbidden
from annie.core.settings import Settings
from annie.core.wire.inbox import MAX_SAVED_FILE, SaveKind
from annie.kernel.inbox.links import short
from annie.kernel.inbox.readers import walls
from annie.kernel.inbox.readers.files import FILMS, is_sound, read_file, suffix_of
from annie.kernel.inbox.readers.media import heard, newest_episode, to_be_heard
from annie.kernel.inbox.readers.passages import one_line
from annie.kernel.inbox.readers.webpage import MOST_PAGE_BYTES, read_webpage
from annie.kernel.inbox.save import Piece, Save
from annie.kernel.tools.video.fetching import NoWords
from annie.kernel.tools.video.orders import IS_A_VIDEO
from annie.kernel.tools.video.words import VideoReader

Read = tuple[Piece, bytes | None]
"""With the file to keep, if the link led to one."""

_SOUND_SITES = re.compile(r"//(?:[\w-]+\.)*(?:podcasts\.apple|soundcloud|mixcloud)\.com/")
_LOCKED_SOUND = re.compile(r"//open\.spotify\.com/")
_NO_SUCH_SITE = "The link is dead, or I am offline: I can't find its site."


def unread(url: str, trouble: str | None = None) -> Piece:
    return Piece(kind="link", title=one_line(short(url)), trouble=trouble)


class WebReader:
    def __init__(self, settings: Settings, videos: VideoReader) -> None:
        self._allowed = settings.fetch_exceptions
        self._videos = videos

    @cached_property
    def _downloader(self) -> Downloader:
        return Downloader(self._allowed)

    async def read(self, url: str, save: Save) -> Read:
        if _LOCKED_SOUND.search(url):
            return unread(url, "Spotify lets only its own app play it."), None
        if _SOUND_SITES.search(url):
            return await self._played(unread(url), "podcast", url, save), None
        if IS_A_VIDEO.search(url) and not PurePosixPath(urlsplit(url).path).suffix:
            return await self._played(unread(url), "video", url, save), None
        try:
            return await self._read_page(
                url, await self._downloader.get(url, MOST_PAGE_BYTES), save
            )
        except Forbidden as reason:
            return unread(url, str(reason)), None
        except socket.gaierror:
            return unread(url, _NO_SUCH_SITE), None
        except UNREACHABLE:
            return unread(url, "The link is dead, or its site is down: it does not answer."), None

    async def _read_page(self, url: str, page: Page, save: Save) -> Read:
        if not page.response.is_success:
            return unread(url, walls.trouble_of_status(page.response.status_code)), None
        if trouble := walls.trouble_of_redirect(url, page.url):
            return unread(url, trouble), None
        kind = page.response.headers.get("content-type", "").lower()
        name = unquote(PurePosixPath(urlsplit(page.url).path).name) or short(page.url)
        suffix, charset = suffix_of(name, page.body), page.response.charset_encoding
        if suffix == ".html" or ("html" in kind and suffix != ".pdf"):
            piece = await asyncio.to_thread(read_webpage, page.body, page.url, short(url), charset)
        elif kind.startswith("audio/") or is_sound(suffix):
            piece = Piece(kind="podcast", title=one_line(name), media=url)
        elif kind.startswith("video/") or suffix in (*FILMS, ".m3u8"):
            piece = Piece(kind="video", title=one_line(name), media=url, unheard_from=0)
        elif "xml" in kind and (episode := await asyncio.to_thread(newest_episode, page.body)):
            piece = episode.but(title=episode.title or short(url))
        else:
            return await self._file(name, page, save)
        piece = piece.but(address=piece.address or page.url)
        if piece.kind in ("podcast", "video"):
            return to_be_heard(piece, save.stopped_at), None
        return await self._played(piece, "video", page.url, save) if piece.media else piece, None

    async def _file(self, name: str, page: Page, save: Save) -> Read:
        if page.is_cut:
            page = await self._downloader.get(page.url, MAX_SAVED_FILE)
        if page.is_cut:
            limit = f"It is larger than {MAX_SAVED_FILE // 10**6} MB, which is my limit."
            return unread(page.url, limit), None
        charset = page.response.charset_encoding
        piece = await asyncio.to_thread(read_file, name, page.body, save.note, charset)
        return piece.but(address=page.url), page.body

    async def _played(self, page: Piece, kind: SaveKind, url: str, save: Save) -> Piece:
        """If nothing can be played after all, a page that has text is an article."""
        try:
            words = await self._videos.captions(url)
        except NoWords as why:
            return page.but(media=None, trouble=None if page.passages else str(why))
        # On a page, yt-dlp numbers what it finds: "Bees (1)".
        title = one_line(page.title if page.media else words.title) or page.title
        piece = page.but(kind=kind, title=title, media=url, language=words.language or "")
        if words.is_whole:
            return heard(piece, words, save.stopped_at)
        return to_be_heard(piece, save.stopped_at)
