"""Who else an event is with. Its words may be a stranger's, so they are only ever shown."""

import re
from collections.abc import Sequence

from annie.core.errors import Refused
from annie.core.mail.outgoing import Addressee, ascii_address
from annie.core.wire.calendar import CalendarEvent, Participant
from annie.core.words import folded_words, in_a_row

_MOST_TOLD = 6
_NAME = r"(?:Dr\.? )?[^\W\d_a-z][\w-]+(?: [^\W\d_a-z][\w-]+)?"
_WITH = re.compile(rf"\b(?:with|w/|chez) ({_NAME})|\b({_NAME})['’]s\b")
_NOBODY = re.compile(r"no-?_?reply|^(?:calendar|notifications?|invites?)@|calendar\.google\.com$")


def company(event: CalendarEvent) -> list[Addressee]:
    """The organiser first, and of a crowd nobody else. An address is empty if it is not known."""
    host = _people([event.organiser] if event.organiser else [])
    everyone = _people([*filter(None, [event.organiser]), *event.attendees])
    if everyone:
        return everyone if len(everyone) <= _MOST_TOLD else host
    named = _WITH.search(event.title)
    return [Addressee("", named[1] or named[2])] if named else []


def called(name: str, people: Sequence[Addressee]) -> list[Addressee]:
    said = set(folded_words(name))
    return [
        one
        for one in people
        if name.lower() == one.address or (said and said <= set(folded_words(name_of(one))))
    ]


def name_of(person: Addressee) -> str:
    return person.shown_name or person.address


def names_of(people: Sequence[Addressee]) -> str:
    return in_a_row([name_of(one) for one in people])


def _people(participants: Sequence[Participant]) -> list[Addressee]:
    absent = {one.address for one in participants if one.is_owner or one.declined}
    found: dict[str, Addressee] = {}
    for one in participants:
        if one.address and one.address not in absent and _is_written_to(one.address):
            name = found[one.address].name if one.address in found else ""
            found[one.address] = Addressee(one.address, name or one.name or "")
    return list(found.values())


def _is_written_to(address: str) -> bool:
    try:
        return not _NOBODY.search(ascii_address(address))
    except Refused:
        return False
