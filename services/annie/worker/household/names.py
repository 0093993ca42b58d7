"""Telling a person's or a place's name from that of a drug, a firm or a project.

All have a capital, so it is their place in the sentence that vouches for them.
"""

from collections.abc import Sequence, Set

from annie.core.household.lexicon import GOODS, Kind, Term

_DETERMINERS = frozenset(
    "the a an my your his her our their some more any of another no".split()  # noqa: SIM905
)
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "tell", "ask", "remind", "wake", "invite"})
_PEOPLE_DO = frozenset(
    """
    says said wants wanted likes needs forgot asked called left took comes came gets finishes eats
    coming bringing picking taking staying visiting cooking making having arriving driving dropping
    come bring pick take stay cook make drop collect
    """.split()  # noqa: SIM905
)
_AUXILIARIES = frozenset({"is", "are", "will", "can", "has", "have", "and"})
_FERRIES = ("pick", "drop", "collect", "fetch", "tak", "driv", "get", "bring", "walk")
_TRAVELS = ("go", "driv", "trip", "train", "flight", "fly", "bus", "com", "arriv", "back", "leav")
_BELONGINGS = GOODS | {Kind.HOME, Kind.COMMON, Kind.KIN}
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
    if previous in _DETERMINERS or previous.endswith("'s"):
        return False
    if previous in _TITLES or (before and before[-1].kind in (Kind.KIN, Kind.NAME)):
        return True
    return (
        _owns(term, after)
        or _acts(after)
        or _is_addressed(text, term, after)
        or _is_ferried(before, after)
        or _is_travelled_to(before, found)
    )


def _owns(term: Term, after: Sequence[Term]) -> bool:
    return term.text.endswith("'s") and any(one.kind in _BELONGINGS for one in after[:2])


def _acts(after: Sequence[Term]) -> bool:
    if not after:
        return False
    if after[0].kind is Kind.KIN:  # "Leela aunty"
        return True
    if after[0].text == "has" and any(one.kind is Kind.HOME for one in after[1:3]):
        return True
    verb = next((one for one in after if one.text not in _AUXILIARIES), after[0])
    return verb.text.split()[0] in _PEOPLE_DO


def _is_addressed(text: str, term: Term, after: Sequence[Term]) -> bool:
    """As in "Wanjiru, your coat": a list of things to buy has commas too, but goes on otherwise."""
    opens = not text[max(0, term.start - 3) : term.start].strip(" .!?") or term.start == 0
    return opens and text[term.end : term.end + 1] == "," and bool(after) and (
        after[0].kind not in GOODS
    )


def _is_ferried(before: Sequence[Term], after: Sequence[Term]) -> bool:
    return any(one.text.startswith(_FERRIES) for one in before[-2:]) and any(
        not _DESTINATIONS.isdisjoint(one.text.split()) for one in after
    )


def _is_travelled_to(before: Sequence[Term], found: Sequence[Term]) -> bool:
    """Hospitals have names too, so the journey must be a visit or an outing."""
    return (
        len(before) > 1
        and before[-1].text in ("to", "from")
        and before[-2].text.startswith(_TRAVELS)
        and any(one.text in ("weekend", "holiday", "trip", "train", "flight") for one in found)
    )
