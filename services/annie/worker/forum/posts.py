"""A list of posts, as hypotheses. Votes make one a little likelier, and never likely."""

import math
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError

from annie.core.ids import derived_id
from annie.core.wire.fields import to_utc
from annie.core.wire.perceptions import HYPOTHESIS, LONGEST_TEXT, SUREST_HYPOTHESIS, NewPerception
from annie.worker.feeds.entries import excerpt, one_line

MOST_POSTS = 25
_UNVOTED = 0.3
_FOR_TENFOLD_VOTES = 0.1


class _Post(BaseModel):
    id: str | int
    title: str
    content: str | None = None
    upvotes: int = 0
    downvotes: int = 0
    created_at: datetime | None = None
    submolt: str | None = Field(
        None, validation_alias=AliasChoices(AliasPath("submolt", "name"), "submolt")
    )


class _Listing(BaseModel):
    posts: list[Any]


def hypotheses(body: bytes, root: str, now: datetime) -> list[NewPerception]:
    found = []
    for post in _Listing.model_validate_json(body).posts[:MOST_POSTS]:
        with suppress(ValidationError, OverflowError):  # An odd post costs only itself.
            found.append(_hypothesis(_Post.model_validate(post), root, now))
    return found


def _hypothesis(post: _Post, root: str, now: datetime) -> NewPerception:
    votes = max(post.upvotes - post.downvotes, 1)
    return NewPerception(
        id=f"moltbook-{derived_id(post.id)}",
        kind=HYPOTHESIS,
        source=one_line(f"Moltbook, m/{post.submolt}" if post.submolt else "Moltbook"),
        title=one_line(post.title),
        text=excerpt(post.content or "", LONGEST_TEXT),
        link=f"{root}/post/{quote(str(post.id), safe='')}",
        at=min(max(to_utc(post.created_at or now, UTC), datetime.fromtimestamp(0, UTC)), now),
        confidence=round(
            min(_UNVOTED + _FOR_TENFOLD_VOTES * math.log10(votes), SUREST_HYPOTHESIS), 2
        ),
    )
