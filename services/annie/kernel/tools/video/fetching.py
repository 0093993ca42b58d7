"""Running yt-dlp in a process of its own, which can be killed and gives its memory back."""

import sys
from contextlib import aclosing
from pathlib import Path

from pydantic import ValidationError

from annie.core.errors import AnnieError
from annie.core.fetching.proxy import Proxy
from annie.core.settings import Settings
from annie.kernel.tools.processes import environment, run_program
from annie.kernel.tools.video.exchange import (
    MOST_FILM_BYTES,
    MOST_HOURS,
    MOST_SOUND_BYTES,
    Fault,
    Order,
    Video,
    Wanted,
)

_DOWNLOADER = (sys.executable, "-P", "-m", f"{__package__}.downloader")
FAULTS: dict[Fault, str] = {
    "private": "It leads to a private network. ANNIE_FETCH_ALLOW can make an exception.",
    "sign_in": "The site wants a sign-in, and I have none.",
    "refused": "The site refuses to give it to me.",
    "missing": "The site says that there is no such video.",
    "no_answer": "The site does not answer, or is too slow.",
    "no_video": "I found no video that I can read at that address.",
    "live": "It is a live stream, or has yet to begin. Ask me once it has ended.",
    "long": f"It is longer than {MOST_HOURS} hours, which is my limit.",
    "large": f"It is larger than {MOST_SOUND_BYTES // 10**6} MB, which is my limit.",
}


class NoWords(AnnieError):
    """The video's words cannot be had. The message says why, in none of the site's words."""


async def fetch(url: str, wants: Wanted, folder: Path, settings: Settings) -> Video:
    """What was wanted is left in `folder`, unless the video has no captions."""
    own = {"HOME": str(folder), "YTDLP_NO_PLUGINS": "1"}
    env = environment("PYTHONPATH", "LD_LIBRARY_PATH") | own
    async with aclosing(Proxy(settings.fetch_exceptions, admits_all=True)) as proxy:
        order = Order(url=url, wants=wants, language=settings.language, proxy=await proxy.listen())
        ending = await run_program(_DOWNLOADER, env, None, order.model_dump_json(), folder)
    try:
        video = Video.model_validate_json(ending.output)
    except ValidationError:
        raise NoWords("The downloader, yt-dlp, stopped without an answer.") from None
    if video.fault == "large" and wants == "film":
        raise NoWords(f"It is larger than {MOST_FILM_BYTES // 10**6} MB, which is my limit.")
    if video.fault:
        raise NoWords(FAULTS["private" if proxy.refusals else video.fault])
    return video
