"""The domains in which she acts unasked, and what she gives up in each after a mistake."""

from datetime import datetime

from annie.core.database import Connection, Pool
from annie.core.wire.trust import Domain

EFFECTS: dict[Domain, str] = {
    "answers": "where memory has the answer, I give you the very words that were said, not my own",
    "promises": "I ask before I close a promise, unless you gave a plain command",
    "reminders": "I ask before I set a reminder that you did not ask for. Your own all still come",
    "notes": "I ask before I change or delete a note, or save one that you did not ask for",
    "skills": "I ask before I write a skill",
    "tasks": "I ask before I cancel or reorder a task, unless you gave a plain command",
    "mail": "I send no mail by myself, and without a plain command I ask even to draft one",
    "sharing": "I show your family nothing new that I overhear, except items for your lists",
    "messages": "I write to you of my own accord once a day at most. Reminders still come",
}
"""In any other domain she does nothing unasked, so there is nothing to lower."""

TOOLS: dict[str, Domain] = {
    "close_promise": "promises",
    "set_reminder": "reminders",
    **dict.fromkeys(("save_note", "update_note", "delete_note"), "notes"),
    "write_skill": "skills",
    **dict.fromkeys(("cancel_task", "reprioritize_task"), "tasks"),
    **dict.fromkeys(("draft_mail", "send_mail"), "mail"),
    **dict.fromkeys(("add_event", "move_event"), "calendar"),
    **dict.fromkeys(("send_message", "forward_mail", "forward_one_mail"), "sharing"),
}


async def is_lowered(database: Pool | Connection, domain: Domain | None, now: datetime) -> bool:
    """It holds with the inner life off too: no setting gives a power back."""
    return domain in EFFECTS and bool(
        await database.fetchval(
            "SELECT true FROM lowerings WHERE domain = $1 AND until > $2", domain, now
        )
    )
