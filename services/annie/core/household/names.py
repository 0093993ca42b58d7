"""Telling a person's or a place's name from that of a drug, a firm or a project.

All have a capital, so it is their place in the sentence that vouches for them.
"""

import re
from collections.abc import Sequence, Set

from annie.core.household.lexicon import GOODS, Kind, Term

_DETERMINERS = frozenset(
    "the a an my your his her our their some more any of another no".split()  # noqa: SIM905
)
_TITLES = frozenset(
    "mr mrs ms miss tell ask remind wake invite hi hello hey bye thanks neighbour neighbor".split()  # noqa: SIM905
)
_PLACING = frozenset({"at", "in", "to", "from", "near"})
_OUTINGS = frozenset({"holiday", "vacation", "trip", "train", "flight", "wedding", "function"})
_CALLS = frozenset({"", "oh", "ok", "okay", "so", "yes", "yeah", "no", "haan"})
_OPENING = re.compile(r"(?:^|[.!?] )(?:\w{1,4} )?$")
_PEOPLE_DO = frozenset(
    """
    says said wants wanted likes forgot asked called eats bringing picking staying visiting cooking
    driving dropping bring pick cook collect
    """.split()  # noqa: SIM905
)
_AUXILIARIES = frozenset({"is", "are", "will", "can", "has", "have", "and"})
_FERRIES = ("pick", "drop", "collect", "fetch", "tak", "driv", "get", "bring", "walk")
_LIFTS = ("pick", "drop", "collect", "driv", "visit")
_AT_HOME = GOODS | {Kind.HOME}
_BELONGINGS = _AT_HOME | {Kind.COMMON, Kind.KIN}
_DESTINATIONS = frozenset(
    "school nursery daycare class practice lesson station airport bus park pool swimming football "  # noqa: SIM905
    "soccer ballet piano tuition".split()
)


def is_vouched_name(text: str, found: Sequence[Term], place: int, people: Set[str]) -> bool:
    term = found[place]
    if term.text.removesuffix("'s") in people:
        return True
    if not (text[term.start].isupper() and text[term.start + 1 : term.end].islower()):
        return False
    before = found[max(0, place - 3) : place]
    after = found[place + 1 : place + 5]
    previous = before[-1].text.split()[-1] if before else ""
    if _is_addressed(text, term, after):
        return True
    if previous in _DETERMINERS or previous.endswith("'s"):
        return False
    if previous in _TITLES or (before and before[-1].kind in (Kind.KIN, Kind.NAME)):
        return True
    # The later words of a long name stand or fall with its first.
    if before and before[-1].kind is Kind.UNKNOWN and text[before[-1].end : term.start] == " ":
        return True
    return (
        _owns(term, after)
        or _acts(after)
        or _has_company(before, after)
        or _is_ferried(before, after)
        or (previous in _PLACING and _is_an_outing(found))
    )


def _owns(term: Term, after: Sequence[Term]) -> bool:
    return term.text.endswith("'s") and any(one.kind in _BELONGINGS for one in after[:3])


def _acts(after: Sequence[Term]) -> bool:
    if not after:
        return False
    if after[0].kind is Kind.KIN:  # "Leela aunty"
        return True
    if after[0].text == "has" and any(one.kind is Kind.HOME for one in after[1:3]):
        return True
    if after[0].text == "needs":
        return len(after) > 1 and after[1].text != "to" and not after[1].text.endswith("ing")
    verb = next((one for one in after if one.text not in _AUXILIARIES), after[0])
    return verb.text.split()[0] in _PEOPLE_DO or verb.text.endswith((" over", " round", " home"))


def _is_addressed(text: str, term: Term, after: Sequence[Term]) -> bool:
    """As in "Wanjiru, your coat": a list of things to buy has commas too, but goes on otherwise."""
    opening = _OPENING.search(text[max(0, term.start - 8) : term.start])
    return (
        opening is not None
        and opening[0].lower().strip(".!? ") in _CALLS
        and text[term.end : term.end + 1] == ","
        and bool(after)
        and after[0].kind not in GOODS
    )


def _has_company(before: Sequence[Term], after: Sequence[Term]) -> bool:
    """As in "Sam and Zofia"."""
    pairs = (before[::-1][:2], after[:2])
    return any(
        len(pair) > 1 and pair[0].text == "and" and pair[1].kind in (Kind.NAME, Kind.KIN)
        for pair in pairs
    )


def _is_ferried(before: Sequence[Term], after: Sequence[Term]) -> bool:
    return any(one.text.startswith(_FERRIES) for one in before[-2:]) and any(
        not _DESTINATIONS.isdisjoint(one.text.split()) for one in after
    )


def _is_an_outing(found: Sequence[Term]) -> bool:
    """Hospitals have names too, so a place passes only on a journey or an errand, never a lift."""
    if any(one.text.startswith(_LIFTS) for one in found):
        return False
    is_errand = any(one.kind in _AT_HOME for one in found) and all(
        one.kind is not Kind.KIN for one in found
    )
    return is_errand or any(not _OUTINGS.isdisjoint(one.text.split()) for one in found)
