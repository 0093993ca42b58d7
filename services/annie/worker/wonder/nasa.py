"""NASA's Astronomy Picture of the Day, from the "APOD Basic" API of science.nasa.gov."""

import re
from datetime import date

from pydantic import BaseModel, Field, TypeAdapter

from annie.worker.wonder.finds import Find, opening, plain, web_link

_LABEL = re.compile(r"^(?:<[^<>]*>|\s)*[\w &]{0,30}?(?:Explanation|Credit|Copyright)s?:")


class _Post(BaseModel):
    day: date = Field(alias="date")
    title: str
    explanation: str
    media_type: str
    permalink: str
    hdurl: str | None = None
    credit: str | None = None
    copyright: str | None = None


def pictures(body: bytes) -> list[Find]:
    """Not videos: their words describe a motion that a still would lack."""
    return [
        Find(
            source="NASA's Astronomy Picture of the Day",
            title=plain(post.title),
            text=opening(_LABEL.sub("", post.explanation)),
            link=web_link(post.permalink),
            day=post.day,
            standing=1,
            pictures=(post.hdurl,),
            needs_picture=True,
            credit=plain(_LABEL.sub("", post.credit or post.copyright or ""), 80),
        )
        for post in TypeAdapter(list[_Post]).validate_json(body)
        if post.media_type == "image" and post.hdurl
    ]
