"""What a rule would cover. It is fixed to addresses, since anyone can take a name."""

import re
from dataclasses import dataclass

from annie.core.errors import Refused
from annie.core.mail.letters import Person
from annie.core.mail.outgoing import ascii_address
from annie.core.words import folded_text
from annie.kernel.mail.reading.people import People, is_named_for
from annie.kernel.mail.reading.questions import NO_ACCOUNT
from annie.kernel.mail.replies.courier import SWITCHED_OFF
from annie.kernel.mail.rules.orders import Order
from annie.kernel.mail.triage.wording import inert
from annie.kernel.parts import Parts
from annie.kernel.sharing.post import SEND_MESSAGE

_MOST_SENDERS = 10
_WRITTEN = re.compile(r"(?:[^\s@]+@|@)?(?:[\w-]+\.)+[^\W\d]{2,}")
_EVERYONE = re.compile(r"(?:(?:all|any(?:one|body)?|every\w*+|my|of|the|new|incoming) ?)+")
_GENUINE = """
    SELECT DISTINCT sender FROM mail
    WHERE sender = ANY($1) AND box = 'inbox' AND NOT (content->'is_forged')::boolean
"""


@dataclass(frozen=True)
class Terms:
    senders: list[str]
    about: str
    recipient: str
    accounts: list[str]


def covered(senders: list[str], about: str) -> str:
    whose = " or ".join(one if "@" in one else f"anyone at {one}" for one in senders)
    return f"mail from {whose}" + f" that mentions “{about}”" * bool(about)


def is_from(senders: list[str], sender: Person) -> bool:
    return sender.address.count("@") == 1 and any(
        sender.address == one if "@" in one else f".{sender.domain}".endswith(f".{one}")
        for one in senders
    )


async def terms_of(order: Order, parts: Parts) -> Terms:
    """Raises `Refused`, with what to say instead."""
    if parts.forbids(SEND_MESSAGE):
        raise Refused(403, SWITCHED_OFF)
    accounts = parts.accounts.mail()
    if not (sending := [one.name for one in accounts if one.smtp]):
        cannot = "No mail account has an outgoing server. Add one with `annie connect`."
        raise Refused(409, cannot if accounts else NO_ACCOUNT)
    recipient = await recipient_of(order.to, People(parts))
    sending = [
        one.name for one in accounts if one.name in sending and one.address.lower() != recipient
    ]
    names = re.split(r",? (?:and|or) (?:from )?|, ", order.who)
    senders = sorted({one for name in names for one in await _senders(name, parts)})
    if not sending or senders == [recipient]:
        raise Refused(422, "That would only send the mail back to where it came from.")
    if len(senders) > _MOST_SENDERS:
        raise Refused(
            422, f"A rule has {_MOST_SENDERS} senders at most. Name their domain instead."
        )
    return Terms(senders, folded_text(order.about), recipient, sending)


async def recipient_of(words: str, people: People) -> str:
    """A name counts only if the owner has written to it: a stranger's mail cannot supply one."""
    if "@" in words:
        if len(words.split()) > 1:
            raise Refused(422, "I forward to one address, with no conditions after it.")
        return ascii_address(words)
    addresses = sorted({one.address for one in await people.called(words, "sent")})
    if len(addresses) == 1:
        return ascii_address(addresses[0])
    known = f"could be {_either(addresses)}" if addresses else "is nobody that you have written to"
    raise Refused(422, f"“{words}” {known}. Say it again with the address.")


async def _senders(who: str, parts: Parts) -> list[str]:
    if _WRITTEN.fullmatch(who):
        return [who.removeprefix("@")]
    if _EVERYONE.fullmatch(who):
        raise Refused(422, "A rule needs a sender. To forward all your mail, ask your provider.")
    people = People(parts)
    called = [one.address for one in await people.called(who, "inbox")]
    fitting = [Person(address=row[0]) for row in await parts.pool.fetch(_GENUINE, called)]
    fitting = [one for one in fitting if _WRITTEN.fullmatch(one.address) and one.domain]
    written_to = [one.address for one in await people.of("sent")]
    known = {one.domain for one in fitting if one.address in written_to}
    domains = known or {one.domain for one in fitting}
    if len(domains) == 1 and is_named_for(who, domain := min(domains)):
        return [domain]
    addresses = sorted(one.address for one in fitting if not known or one.address in written_to)
    if len(addresses) == 1:
        return addresses
    doubt = (
        f"“{who}” could be {_either(addresses)}" if addresses else f"I have no mail from “{who}”"
    )
    raise Refused(422, f"{doubt}. Say it again with the address, or with all that follows its @.")


def _either(addresses: list[str]) -> str:
    return " or ".join(inert(one) for one in addresses[:4])
