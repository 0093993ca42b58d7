"""What she has lately said that is worth passing on, and how it reads to someone else."""

from dataclasses import dataclass
from datetime import timedelta

from asyncpg import Record

from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.chat import Answer, Citation
from annie.core.words import shortened
from annie.kernel.queue.job import Job

ITEM = "item:"
"""Begins the id of a turn, among the `items` of a reply about sharing."""

_WORTH_SHARING_FOR = timedelta(days=3)
_TURNS_READ = 60
_LONGEST_GLIMPSE = 60
_TREATS = ("wonder", "comic")
_NAMED_KINDS = (*_TREATS, "briefing", "reflection")
_LATEST = """
    SELECT turns.*, tasks.answer, message.id AS message, message.kind, message.has_picture,
           (message.kind = 'report' AND message.task_ids = '{}')
           OR EXISTS (SELECT FROM approvals
                      WHERE approvals.task_id = ANY(message.task_ids)) AS is_business
    FROM (SELECT * FROM turns WHERE session = $1 AND role = 'assistant' AND at > $2
          ORDER BY seq DESC LIMIT $3) turns
    LEFT JOIN LATERAL (
        SELECT answer FROM tasks WHERE task_id = turns.task_id
            OR (turns.task_id IS NULL AND NOT turns.shown AND answer->>'reply' = turns.text) LIMIT 1
    ) tasks ON true
    LEFT JOIN LATERAL (
        SELECT id, kind, task_ids, picture IS NOT NULL AS has_picture FROM outbox
        WHERE turns.task_id IS NULL AND text = turns.text AND recipient IS NULL
            AND at > $2::timestamptz - interval '30 days' ORDER BY seq DESC LIMIT 1
    ) message ON true
    ORDER BY turns.seq DESC
"""


@dataclass(frozen=True)
class Item:
    id: str
    kind: str
    """A routine's name, `quote` or `message`."""
    text: str
    cited: list[str]
    picture_of: str | None
    """The outbox row that holds its picture."""

    def glimpse(self) -> str:
        cut = shortened(self.text, _LONGEST_GLIMPSE)
        return f"The {self.kind}: {cut}" if self.kind in _NAMED_KINDS else cut

    def captioned(self, sender: str | None) -> str:
        """`sender` is None when it goes from the owner's own account."""
        if self.kind in _TREATS:
            return f"{sender or 'I'} thought you'd like this:\n\n{self.text}"
        return f"{sender} asked me to pass this on:\n\n{self.text}" if sender else self.text


@dataclass(frozen=True)
class Lately:
    items: list[Item]
    """Newest first."""
    this: Item | None
    """What "this" plainly means, if anything does."""


async def lately(pool: Pool, settings: Settings, job: Job) -> Lately:
    turns = await pool.fetch(_LATEST, job.session, job.created_at - _WORTH_SHARING_FOR, _TURNS_READ)
    found = [_item(turn, settings) for turn in turns]
    items = [item for item in found if item]
    if not turns:
        return Lately([], None)
    last = turns[0]
    if len(last["items"]) == 1 and last["items"][0].startswith(ITEM):
        return Lately(items, next((one for one in items if one.id == last["items"][0]), None))
    # The wonder and the comic come together, and only a reply to one of them tells them apart.
    in_a_row = [bool(one and turn["kind"]) for one, turn in zip(found[:2], turns, strict=False)]
    is_unclear = in_a_row == [True, True] and last["shown"]
    return Lately(items, None if is_unclear else found[0])


def sender_name(settings: Settings) -> str:
    return settings.owner_name or "My owner"


def _item(turn: Record, settings: Settings) -> Item | None:
    if turn["is_business"] or any(item.startswith(ITEM) for item in turn["items"]):
        return None
    answer = Answer.model_validate(turn["answer"]) if turn["answer"] else None
    is_written = bool(answer and answer.backend)
    # "Noted." and the like hold nothing, unless the owner has pointed at them.
    if not (turn["kind"] or turn["cited"] or is_written or not turn["shown"]):
        return None
    citations = answer.citations if answer and not is_written else []
    quotes = [_quoted(one, settings) for one in citations if one.line() in turn["text"]]
    kind = turn["kind"] if turn["kind"] in _NAMED_KINDS else "quote" if quotes else "message"
    picture_of = turn["message"] if turn["has_picture"] else None
    text = "\n".join(quotes) or turn["text"]
    return Item(f"{ITEM}{turn['seq']}", kind, text, turn["cited"], picture_of)


def _quoted(citation: Citation, settings: Settings) -> str:
    """With a name and a date: "You, yesterday" would be wrong for its reader."""
    is_owners = citation.attribution.startswith("You, ")
    speaker = settings.owner_name if is_owners else citation.speaker
    day = citation.said_at.astimezone(settings.zone)
    source = filter(None, [speaker, f"{day.day} {day:%B}"])
    return f"“{citation.quote}” ({', '.join(source)})"
