"""A stand-in for Omi's Developer API, with its paging and its limit on requests."""

from datetime import datetime, timedelta

from fastapi import FastAPI, Header, HTTPException


class OmiServer:
    key = "omi_dev_invented"

    def __init__(self, clock):
        self.conversations = []
        self.calls = []
        self.refusals = 0
        self.calls_a_minute = 100
        self.longest_page = 10
        self.failures = []
        """Statuses and headers to answer the next calls with; None lets one through."""
        self._clock = clock
        self.app = FastAPI()
        self.app.get("/v1/dev/user/conversations")(self._list)

    async def _list(
        self,
        authorization: str = Header(""),
        limit: int = 25,
        offset: int = 0,
        start_date: datetime | None = None,
        end_date: datetime | None = None,
        include_transcript: bool = False,
    ):
        if authorization != f"Bearer {self.key}":
            raise HTTPException(401, "Invalid API Key")
        if self.failures and (failure := self.failures.pop(0)):
            raise HTTPException(failure[0], "Try later", failure[1])
        now = self._clock.now()
        if sum(now - call < timedelta(minutes=1) for call in self.calls) >= self.calls_a_minute:
            self.refusals += 1
            raise HTTPException(429, "Rate limit exceeded")
        self.calls.append(now)
        found = [
            conversation | ({} if include_transcript else {"transcript_segments": None})
            for conversation in sorted(self.conversations, key=_began, reverse=True)
            if (start_date or _began(conversation)) <= _began(conversation) <= (end_date or now)
        ]
        return found[offset : offset + min(limit, self.longest_page)]


def _began(conversation):
    return datetime.fromisoformat(conversation["started_at"])
