"""Holding new mail against the rules, and forwarding each message once."""

from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import Any

from annie.core.accounts.account import MailAccount
from annie.core.database import Connection, transaction
from annie.core.ids import derived_id
from annie.core.wire.mail import KeptMail
from annie.core.wire.messages import Draft
from annie.kernel.mail.reading.store import COLUMNS, MailStore, id_of, kept
from annie.kernel.mail.reading.wording import FORGED, Teller
from annie.kernel.mail.replies.courier import Outcome
from annie.kernel.mail.rules.carrier import Carrier
from annie.kernel.mail.rules.terms import is_from
from annie.kernel.mail.rules.wrapping import Forward, is_her_forward
from annie.kernel.parts import Parts

A_DAY = 20
_AGAIN_AFTER = timedelta(minutes=10)
_TRIED_FOR = timedelta(days=3)
_AT_ONCE = 200
_TOO_MANY = f"A rule forwards {A_DAY} messages a day at most, and I hold back the rest."
_NEW = f"""
    SELECT {COLUMNS}, $3 = '' OR words @@ plainto_tsquery('english', $3) AS is_about FROM mail
    WHERE account = $1 AND seq > $2 ORDER BY seq LIMIT {_AT_ONCE}
"""
_WANTED = "SELECT mail IS NOT NULL FROM mail_forwards WHERE key = $1"
_DUE = """
    SELECT key, rule, account, mail, at, recipient
    FROM mail_forwards JOIN mail_rules USING (account)
    WHERE id = rule AND due_at <= $1 ORDER BY due_at, mail_forwards.seq LIMIT 1
"""


def would_echo(mail: KeptMail, recipient: str, own: Collection[str]) -> bool:
    """It has been round before, only answers for someone, or is the recipient's already."""
    headers = mail.headers
    return (
        is_her_forward(mail)
        or mail.sender.address in (recipient, *own)
        or any(one.address == recipient for one in (*mail.to, *mail.cc))
        or headers.get("return-path") == "<>"
        or headers.get("auto-submitted", "").lower().startswith("auto-replied")
        or not headers.keys().isdisjoint(("x-autoreply", "x-autorespond"))
    )


class Forwarder:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._accounts = parts.accounts
        self._store = MailStore(parts)
        self._carrier = Carrier(parts)

    async def step(self) -> bool:
        if not self._accounts.mail():
            return False
        behind = await self._pool.fetch(
            "SELECT * FROM mail_rules WHERE EXISTS (SELECT FROM mail WHERE mail.seq > read_seq "
            "AND mail.account = mail_rules.account) ORDER BY seq"
        )
        for rule in behind:
            await self._match(rule)
        if due := await self._pool.fetchrow(_DUE, self._parts.clock.now()):
            await self._forward(due)
        return bool(behind or due)

    async def _match(self, rule: Any) -> None:
        own = [one.address.lower() for one in self._accounts.mail()]
        rows = await self._pool.fetch(_NEW, rule["account"], rule["read_seq"], rule["about"])
        began = rule["set_at"].replace(microsecond=0)  # A server keeps whole seconds.
        async with transaction(self._pool) as connection:
            if not rows or not await connection.fetchval(
                "UPDATE mail_rules SET read_seq = $2 WHERE seq = $1 RETURNING true",
                *(rule["seq"], rows[-1]["seq"]),
            ):
                return
            for mail in (kept(row) for row in rows if row["is_about"]):
                is_new = mail.box == "inbox" and not mail.is_backlog and mail.arrived_at >= began
                is_covered = is_new and is_from(rule["senders"], mail.sender)
                if is_covered and not would_echo(mail, rule["recipient"], own):
                    await self._queue(connection, rule, mail)

    async def _queue(self, connection: Connection, rule: Any, mail: KeptMail) -> None:
        now = self._parts.clock.now()
        lately = await connection.fetchval(
            "SELECT count(*) FROM mail_forwards WHERE rule = $1 AND at > $2 AND state <> 'held'",
            *(rule["id"], now - timedelta(days=1)),
        )
        why = FORGED if mail.is_forged else _TOO_MANY if lately >= A_DAY else ""
        # Without the account or the rule, so that a message that comes twice goes once.
        key = derived_id("forward", rule["recipient"], id_of("", "inbox", mail, mail.arrived_at))
        is_first = await connection.fetchval(
            "INSERT INTO mail_forwards (key, rule, account, mail, state, at, due_at) SELECT "
            "$1, $2, $3, id, $5, $6, $7 FROM mail WHERE id = $4 ON CONFLICT DO NOTHING "
            "RETURNING true",
            *(key, rule["id"], mail.account, mail.id),
            *("held" if why else "waiting", now, None if why else now),
        )
        if why and is_first:
            topic = derived_id(rule["id"], why, now.astimezone(self._parts.settings.zone).date())
            await self._tell(
                connection, topic, f"I did not forward this to {rule['recipient']}. {why}", mail
            )

    async def _forward(self, due: Any) -> None:
        now, account = self._parts.clock.now(), self._accounts.named(due["account"])
        # First, so that a message which trips over something does not hold up the others.
        await self._pool.execute(
            "UPDATE mail_forwards SET due_at = $2 WHERE key = $1", due["key"], now + _AGAIN_AFTER
        )
        mail = await self._store.get(due["mail"])
        outcome = await self._carrier.outcome_of(due["key"])
        if not outcome and now - due["at"] > _TRIED_FOR:
            outcome = Outcome("refused", f"I tried for {_TRIED_FOR.days} days.")
        if not outcome and mail and isinstance(account, MailAccount):
            outcome, _ = await self._carrier.carry(
                mail,
                account,
                Forward(due["recipient"], due["key"], due["at"]),
                partial(self._pool.fetchval, _WANTED, due["key"]),
            )
        if outcome and outcome.may_pass:
            return
        state = outcome.state if outcome and outcome.state != "refused" else "held"
        async with transaction(self._pool) as connection:
            is_wanted = await connection.fetchval(
                "UPDATE mail_forwards SET state = $2, due_at = NULL WHERE key = $1 RETURNING true",
                *(due["key"], state),
            )
            if is_wanted and mail and outcome and state != "sent":
                said = f"I could not forward this to {due['recipient']}. {outcome.reason}"
                if state == "unknown":
                    said = f"I can't tell if this reached {due['recipient']}, and won't resend it."
                await self._tell(connection, due["key"], said, mail)

    async def _tell(self, connection: Connection, key: str, text: str, mail: KeptMail) -> None:
        heading = Teller(self._parts.clock.now(), self._parts.settings.zone).heading(mail)
        draft = Draft(key=f"forward-{key}", text=f"{text}\n{heading}", items=[mail.id])
        await self._parts.outbox.propose(connection, "notice", draft)
