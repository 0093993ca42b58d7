"""Mail as the kernel keeps it."""

from datetime import datetime
from typing import Literal

from annie.core.mail.letters import Mail
from annie.core.wire.fields import Name, Page, Wire

Box = Literal["inbox", "sent"]


class KeptMail(Mail):
    id: str
    seq: int
    """Rises with each message that is kept."""
    account: str
    box: Box
    thread: str
    arrived_at: datetime
    is_backlog: bool
    """It was there before she looked, so nothing acts on it."""
    is_seen: bool
    is_answered: bool
    is_flagged: bool
    is_gone: bool
    """Moved or deleted in another program."""


class MailQuery(Page):
    q: Name = ""
    """Words that it holds, in any inflection."""
    person: Name = ""
    """Its sender's name, address or domain; for sent mail, a recipient's."""
    box: Box = "inbox"
    account: Name | None = None


class MailPage(Wire):
    total: int
    messages: list[KeptMail]


class MailRule(Wire):
    """A standing approval to forward new mail."""

    id: str
    senders: list[str]
    """Addresses, and domains with their subdomains."""
    about: str
    """Words that the mail must hold, if any."""
    recipient: str
    accounts: list[str]
    set_at: datetime
    forwarded: int
    held: int
    """Forged, past the daily limit, or refused by the server."""


class MailRules(Wire):
    rules: list[MailRule]
