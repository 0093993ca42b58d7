"""The digest, or a part of it, as a numbered list."""

from collections.abc import Sequence

from annie.core.wire.messages import Button
from annie.core.wire.triage import Pile
from annie.kernel.intents.registry import Reply
from annie.kernel.mail.triage.digest.desk import Desk
from annie.kernel.mail.triage.judging.verdicts import FORGED
from annie.kernel.mail.triage.piles import Placed, named
from annie.kernel.mail.triage.wording import MOST_LISTED

_HEADINGS: dict[Pile, str] = {
    "needs_you": "Needs you:",
    "worth_knowing": "Worth knowing:",
    "archive": "Archived lately (nothing was moved on the server):",
}
_BUTTONS: dict[Pile, tuple[str, str]] = {
    "needs_you": ("Not important", "mail {} is not important"),
    "worth_knowing": ("Archive", "archive mail {}"),
    "archive": ("Worth knowing", "mail {} is worth knowing"),
}
_NONE: dict[Pile, str] = {
    "needs_you": "No mail needs you",
    "worth_knowing": "There is nothing new that is worth knowing",
    "archive": "I have archived nothing lately",
}


def whole(desk: Desk) -> Reply:
    mattering = [*desk.piles["needs_you"], *desk.piles["worth_knowing"]]
    opening = [] if desk.piles["needs_you"] else [f"{_NONE['needs_you']}."]
    return _listed(desk, mattering, opening, _archived(desk))


def one_pile(desk: Desk, pile: Pile) -> Reply:
    return _listed(desk, desk.piles[pile], [] if desk.piles[pile] else [f"{_NONE[pile]}."], [])


def the_rest(desk: Desk) -> Reply:
    rest = desk.untold()
    return _listed(desk, rest, [] if rest else ["That is all the mail that matters."], [])


def daily(desk: Desk, news: Sequence[Placed]) -> Reply:
    waiting = sum(one not in news for one in desk.piles["needs_you"])
    still = f"{waiting} from before still need{'s' * (waiting == 1)} you."
    return _listed(desk, news, ["Your mail."], [still] * bool(waiting) + _archived(desk))


def _archived(desk: Desk) -> list[str]:
    forged = sum(one.sorted.reason == FORGED for one in desk.archived)
    detail = f", {forged} of them forged" * bool(forged)
    return [f"Archived in the last day: {len(desk.archived)}{detail}."] * bool(desk.archived)


def _listed(desk: Desk, mail: Sequence[Placed], opening: list[str], ending: list[str]) -> Reply:
    shown, lines, buttons = mail[:MOST_LISTED], [*opening], []
    for number, one in enumerate(shown, 1):
        pile = one.sorted.pile
        lines += [_HEADINGS[pile]] * (_HEADINGS[pile] not in lines)
        lines.append(f"{number}. {_line(one, desk.names_accounts)}")
        label, says = _BUTTONS[pile]
        buttons.append(Button(label=f"{number}. {label}", says=says.format(one.sorted.id)))
    if left := mail[MOST_LISTED:]:
        needing = sum(one.sorted.pile == "needs_you" for one in left)
        detail = f", of which {needing} need{'s' * (needing == 1)} you" * bool(needing)
        hint = "" if left[0].sorted.pile == "archive" else " Say “more mail”."
        lines.append(f"And {len(left)} more{detail}.{hint}")
    text = "\n".join([*lines, *filter(None, [" ".join(ending)]), *desk.caveats])
    return Reply(text, items=[one.sorted.id for one in shown], buttons=buttons)


def _line(one: Placed, names_account: bool) -> str:
    shown = one.sorted
    account = f" ({shown.account})" * names_account
    is_plain = shown.pile == "worth_knowing" and not any(map(str.isdigit, shown.reason))
    return f"{named(one)}{account}." + f" {shown.reason}." * (not is_plain)
