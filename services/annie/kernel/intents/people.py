"""Family, contacts and the group in words, and the family's week."""

import re
from datetime import timedelta
from functools import partial

from pydantic import ValidationError

from annie.core.clients import ContextClient
from annie.core.dates import find_when
from annie.core.dates.saying import coming
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.messages import Button
from annie.core.wire.people import Invite, Person, Role
from annie.core.words import FUNCTION_WORDS
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.people.outline import outline
from annie.kernel.people.register import GROUP_WORDS, Register, called
from annie.kernel.queue.job import Job

_NAME = r"(?P<name>\S+(?: \S+){0,3}?)"
_TYPED_NAME = re.compile(
    r"\b(?:invite|add) (.+?)(?: (?:as|to) .*|,? please)?[\s.!?]*$", re.IGNORECASE | re.DOTALL
)
_WEEK = r"(?:for )?(?:(?:this|the|(?P<next>next)) week)(?: ahead)?"
_DAY = r"(?:for |on )?(?P<day>today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_MAY = {
    "family": "They can ask about the grocery list, logistics and the week, and nothing private.",
    "contact": "They can then get what you share, and can ask me nothing.",
    "group": "Everyone there can ask about the grocery list, logistics and the week.",
}


def people_intents(register: Register) -> list[Intent]:
    people = _People(register)
    return [
        Intent("invite_group", [rf"(?:invite|add|pair) {GROUP_WORDS}"], people.invite_group),
        Intent(
            "invite_family",
            [rf"(?:invite|add) {_NAME} (?:as (?:a )?family(?: member)?|to (?:the|my|our) family)"],
            partial(people.invite, "family"),
        ),
        Intent(
            "invite_contact",
            [rf"(?:invite|add) {_NAME} (?:as (?:a )?contact|to (?:my|the) contacts)"],
            partial(people.invite, "contact"),
        ),
        Intent("invite", [r"invite (?P<name>\S+(?: \S+)?)"], people.ask_role),
        Intent(
            "people",
            [
                r"(?:(?:list|show)(?: me)? |who are )?(?:my |the )?(?:contacts|invitations)",
                r"(?:list|show)(?: me)? (?:my |the )?(?:people|family(?: members)?)|people",
                r"who (?:can (?:talk to|reach|use) you|have i invited|is paired)",
            ],
            people.listing,
        ),
        Intent(
            "revoke",
            [
                rf"(?:revoke|unpair) {_NAME}(?:'s (?:access|invitation|invite))?",
                rf"remove {_NAME} from (?:the |my |our )?(?:family|contacts)",
            ],
            people.revoke,
        ),
    ]


def week_intent(settings: Settings, context: ContextClient) -> Intent:
    async def week(said: dict[str, str], job: Job) -> Reply | str | None:
        if job.origin == "owner" and not job.message.startswith("/"):
            return None  # All of memory can answer the owner.
        now = job.asked_at.astimezone(settings.zone)
        if day := said.get("day"):
            when = find_when(day, now)
            return await outline(context, settings, job, when.at.date(), 1) if when else None
        first = now.date() + timedelta(days=7 - now.weekday() if said.get("next") else 0)
        return await outline(context, settings, job, first, 7) or "I've heard of no plans for then."

    phrases = [
        r"(?:what(?:'?s| is) |is there anything |anything )"
        rf"(?:on|happening|planned|coming up|going on|the plan) (?:{_WEEK}|{_DAY})",
        rf"what (?:do we have|have we got|are we doing)(?: on| planned)? (?:{_WEEK}|{_DAY})",
        rf"(?:what does|how does|how(?:'?s| is)) {_WEEK} look(?:ing)?(?: like)?",
        rf"{_WEEK}|week|(?:the )?week(?:ly|'s) (?:outline|plan)|what(?:'?s| is) coming up",
    ]
    return Intent("week", phrases, week, origins=("owner", "family"))


class _People:
    def __init__(self, register: Register) -> None:
        self._register = register

    async def invite_group(self, _said: dict[str, str], job: Job) -> str:
        return await self._invited("the family group", "group", job)

    async def invite(self, role: Role, _said: dict[str, str], job: Job) -> str | None:
        typed = _TYPED_NAME.search(job.message)
        return await self._invited(_capitalised(typed[1]), role, job) if typed else None

    async def ask_role(self, said: dict[str, str], job: Job) -> Reply | None:
        typed = _TYPED_NAME.search(job.message)
        if not typed or len(typed[1]) > 40 or FUNCTION_WORDS & set(said["name"].split()):
            return None  # "Invite the neighbours" and "invite Ravi over" are not about her.
        name = _capitalised(typed[1])
        family, contact = f"invite {name} as family", f"invite {name} as a contact"
        return Reply(
            f"Say “{family}” or “{contact}”. Family can ask me about the household; "
            "a contact only gets what you share.",
            buttons=[Button(label="Family", says=family), Button(label="Contact", says=contact)],
        )

    async def listing(self, _said: dict[str, str], _job: Job) -> str:
        lines = [
            f"{one.name}: {one.role}" + " (invited, not joined yet)" * (one.state == "invited")
            for one in await self._register.everyone()
        ]
        return "\n".join(lines) or "Nobody but you. Say, for instance, “invite Mira as family”."

    async def revoke(self, said: dict[str, str], _job: Job) -> str:
        everyone = await self._register.everyone()
        match called(said["name"], everyone):
            case []:
                return "I have nobody by that name, so I changed nothing. Say “people” for a list."
            case [person]:
                await self._register.revoke(person.id)
                return _revoked(person, everyone)
            case several:
                return f"I changed nothing. Which one: {' or '.join(p.name for p in several)}?"

    async def _invited(self, name: str, role: Role, job: Job) -> str:
        try:
            person = await self._register.invite(Invite(name=name, role=role))
        except ValidationError:
            return "That name is too long; use one of up to 40 characters."
        except Refused as refusal:
            return str(refusal)
        assert person.expires_at
        until = coming(person.expires_at, job.asked_at, self._register.zone)
        return f"{_how_to_join(person)}\nIt works once, until {until}. {_MAY[role]}"


def _how_to_join(person: Person) -> str:
    if person.role == "group":
        by_hand = f"add my bot to the group and write there: /start {person.code}"
        by_link = f"Open this and choose the group: {person.link}\nOr {by_hand}"
        return by_link if person.link else f"To pair it, {by_hand}"
    if person.link:
        return f"Give {person.name} this link: {person.link}"
    return f"Have {person.name} send my Telegram bot this code: {person.code}"


def _revoked(person: Person, everyone: list[Person]) -> str:
    if person.state == "invited":
        return f"The invitation for {person.name} no longer works."
    text = f"I've revoked {person.name}, who gets nothing more from me."
    if person.role == "family" and any(one.role == "group" and one.chat for one in everyone):
        text += " I answer anyone in the family group, so remove them there too."
    return text


def _capitalised(name: str) -> str:
    return name.title() if name.islower() else name
