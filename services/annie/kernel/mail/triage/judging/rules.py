"""Which pile a message belongs on, and why. The first rule that applies decides."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from annie.core.dates.saying import day_in_full
from annie.core.mail.letters import Person
from annie.core.wire.mail import KeptMail
from annie.core.words import folded_words
from annie.kernel.mail.triage.bills.money import shown
from annie.kernel.mail.triage.bills.notices import Notice, notice_in
from annie.kernel.mail.triage.circle import Circle
from annie.kernel.mail.triage.judging import asking, cues
from annie.kernel.mail.triage.judging.asks import Ask, asks_in, deadline_of, meant_for
from annie.kernel.mail.triage.judging.verdicts import ANY, FORGED, SHOWN, Judged, Verdict
from annie.kernel.mail.triage.judging.writers import is_junk, is_personal, may_be_personal, standing
from annie.kernel.mail.triage.phrases import SUPPOSED, prose, said_in

_SCAM = "It reads like a scam"
_A_CROWD = 6
_TOO_SHORT_TO_SELL = 90
_DUE_SOON = timedelta(days=3)
_OPENING = 600
"""Characters. What a notice is about comes first; its small print says all sorts of things."""


_BY_BILL = {
    "failed": Verdict("needs_you", "A payment failed", 4),
    "overdue": Verdict("needs_you", "A payment is overdue", 4),
    "bill": Verdict("worth_knowing", "A bill", 2),
    "renewal": Verdict("worth_knowing", "A renewal", 2),
    "trial": Verdict("worth_knowing", "A trial is ending", 2),
    "cancelled": Verdict("worth_knowing", "A cancellation", 1),
    "receipt": Verdict("archive", "A receipt"),
}


def sent_at(mail: KeptMail, zone: ZoneInfo) -> datetime:
    """A sender's clock may be wrong, and nothing is sent after it arrives."""
    is_likely = mail.date and 0 <= (mail.arrived_at - mail.date).days < 30
    return (mail.date if mail.date and is_likely else mail.arrived_at).astimezone(zone)


def by_rules(mail: KeptMail, circle: Circle, zone: ZoneInfo) -> Judged:
    by_hand = is_personal(mail, circle)
    is_ignored = is_junk(mail) or circle.is_owner(mail.sender) or "list-post" in mail.headers
    notice = None if is_ignored else notice_in(mail, sent_at(mail, zone), is_personal=by_hand)
    verdict = _verdict(mail, circle, notice, zone)
    if notice and verdict.pile == "archive" and (by_hand or verdict.reason == _SCAM):
        notice = None  # A scam's invoice is no bill.
    if notice and notice.amount and not by_hand:
        reason = f"{verdict.reason}: {shown(notice.amount, notice.currency)}"
        verdict = replace(verdict, reason=reason)
    writer = "known" if circle.knows(mail.sender) else "stranger"
    return Judged(mail, verdict, writer if by_hand else "machine", notice)


def _verdict(mail: KeptMail, circle: Circle, bill: Notice | None, zone: ZoneInfo) -> Verdict:
    if is_junk(mail):
        return Verdict("archive", FORGED if mail.is_forged else "Your server marked it as spam")
    if cues.AUTO_REPLY.first(mail.subject):
        return Verdict("archive", "An automatic reply")
    if circle.is_owner(mail.sender):
        return Verdict("archive", "You sent it")
    if is_personal(mail, circle):
        return _of_a_person(mail, circle, bill, sent_at(mail, zone))
    if "list-post" in mail.headers and not mail.is_automatic:
        return _of_a_discussion(mail, circle, sent_at(mail, zone))
    return _of_a_machine(mail, circle, bill, sent_at(mail, zone))


def _of_a_person(mail: KeptMail, circle: Circle, bill: Notice | None, sent: datetime) -> Verdict:
    said = said_in(mail.subject, mail.body)
    text = "\n".join(said)
    who, closeness = standing(mail, circle)
    if not closeness and (unwanted := _unwanted(text, bool(asks_in(said)))):
        return Verdict("archive", unwanted)
    if bill and (bill.kind in ("failed", "overdue") or bill.is_to_be_paid):
        return Verdict("needs_you", f"{who} asks to be paid", 2 + closeness)
    is_copied = any(map(circle.is_owner, mail.cc)) and not any(map(circle.is_owner, mail.to))
    is_direct = not is_copied and (len(mail.to) < _A_CROWD or closeness > 0)
    matter = circle.matter_in(f"{mail.subject}\n{text}", mail.sender)
    is_doubted = not closeness and len(text) > _TOO_SHORT_TO_SELL
    if asks := _asks(mail, said, circle, is_direct):
        weight = closeness + bool(matter) + bool(asking.PRESSING.first(text))
        # To hide a real request costs the most, so the weight of words alone cannot do it.
        may_be = () if matter or not is_doubted else ANY if _touting(text) else SHOWN
        return replace(_asked(who, asks, sent, weight), may_be=may_be)
    if matter and matter.is_owed and is_direct and mail.thread not in circle.threads:
        return Verdict("needs_you", f"{who} writes about something you promised", closeness)
    if matter:
        return Verdict("worth_knowing", "It touches a promise or a reminder of yours", 3, SHOWN)
    may_be = () if cues.NOTHING_TO_DO.first(text) else ANY if is_doubted else SHOWN
    if is_copied:
        is_named = _first_names([Person(name=circle.owner)]) & set(folded_words(text)) - {"you"}
        return Verdict("worth_knowing", "You are only copied in", 0, may_be if is_named else ())
    return Verdict("worth_knowing", f"{who} asks nothing of you", 1 + closeness, may_be)


def _unwanted(text: str, is_asking: bool) -> str | None:
    if cues.SCAM.first(text):
        return _SCAM
    return "A stranger's sales pitch" if _touting(text) > 1 + is_asking else None


def _touting(text: str) -> int:
    return cues.PITCH.count(text) + cues.SELLING.count(text)


def _asks(mail: KeptMail, said: list[str], circle: Circle, is_direct: bool) -> list[Ask]:
    everyone = [*mail.to, *mail.cc]
    owner = _first_names([Person(name=circle.owner), *filter(circle.is_owner, everyone)]) - {"you"}
    others = _first_names(everyone) - owner if len(everyone) > 1 else set()
    greeted = set(folded_words(mail.body[:40].partition("\n")[0])[:2])
    is_direct = bool(greeted & owner) or (is_direct and not greeted & others)
    return meant_for(asks_in(said), owner, others, is_direct)


def _first_names(people: list[Person]) -> set[str]:
    return {word for one in people for word in folded_words(one.called)[:1]}


def _asked(who: str, asks: list[Ask], sent: datetime, weight: int) -> Verdict:
    what = "asks a question" if all(ask.is_question for ask in asks) else "asks for something"
    if by := deadline_of(asks, sent):
        return Verdict("needs_you", f"{who} {what} by {day_in_full(by)}", weight + 2)
    return Verdict("needs_you", f"{who} {what}", weight)


def _of_a_discussion(mail: KeptMail, circle: Circle, sent: datetime) -> Verdict:
    who, closeness = standing(mail, circle)
    if not closeness:
        return Verdict("archive", "A list's discussion that you are not in")
    is_direct = any(map(circle.is_owner, mail.to))
    if asks := _asks(mail, said_in(mail.subject, mail.body), circle, is_direct):
        return _asked(who, asks, sent, closeness)
    return Verdict("worth_knowing", f"{who} wrote to a list")


def _of_a_machine(mail: KeptMail, circle: Circle, bill: Notice | None, sent: datetime) -> Verdict:
    text = prose(f"{mail.subject}\n{mail.text}")
    opening = text[:_OPENING]
    if cues.BOUNCE.first(mail.subject):
        return Verdict("needs_you", "Mail that you sent did not arrive", 3)
    is_known = circle.knows(mail.sender)
    if bill and cues.SCAM.first(opening) and not is_known:
        return Verdict("archive", _SCAM, 0, ANY)
    if bill and bill.is_to_be_paid and bill.dues and bill.dues[0] <= sent.date() + _DUE_SOON:
        return Verdict("needs_you", "A bill that is due very soon", 3)
    if bill:
        return _BY_BILL[bill.kind]
    if _is_selling(mail, text) and not is_known:
        is_urgent = cues.URGENCY.first(opening)
        return Verdict("archive", "Marketing that only sounds urgent" if is_urgent else "Marketing")
    if cues.CHATTER.first(mail.subject) or cues.SOCIAL.first(opening):
        return Verdict("archive", "A routine notice")
    if mail.is_bulk and cues.EDITORIAL.first(opening) and not is_known:
        return Verdict("archive", "A newsletter")
    if cues.MUST_ACT.first(SUPPOSED.sub("", opening)) and not cues.NOTHING_TO_DO.first(text):
        return Verdict("needs_you", "A notice that asks you to act", 1, SHOWN if is_known else ANY)
    outright = SUPPOSED.sub("", prose(mail.body))
    if may_be_personal(mail) and (asks := asks_in(said_in(mail.subject, outright))):
        return replace(_asked("A business", asks, sent, 0), may_be=SHOWN)
    return _of_a_notice(mail, circle, opening)


def _of_a_notice(mail: KeptMail, circle: Circle, opening: str) -> Verdict:
    if circle.matter_in(f"{mail.sender.name} {mail.subject}", mail.sender):
        return Verdict("worth_knowing", "It touches a promise or a reminder of yours", 3, SHOWN)
    if circle.knows(mail.sender):
        return Verdict("worth_knowing", "A notice from someone you know", 1, SHOWN)
    if cues.NOTICE.first(opening):
        may_be = SHOWN if cues.NOTICE.first(mail.subject) else ANY
        return Verdict("worth_knowing", "News of something of yours", 1, may_be)
    if mail.is_bulk or cues.MASS_FOOTER.first(mail.text[-1000:]):
        return Verdict("archive", "A mailing to many", 0, ANY)
    if "your" in folded_words(opening) and not cues.CHATTER.first(opening):
        return Verdict("worth_knowing", "A notice to you alone", 0, ANY)
    return Verdict("archive", "A routine notice", 0, ANY)


def _is_selling(mail: KeptMail, text: str) -> bool:
    """A notice too may end in an offer, so the subject decides if it can."""
    if cues.SELLING.first(mail.subject):
        return True
    if cues.NOTICE.first(mail.subject):
        return False
    return cues.SELLING.count(text if mail.is_bulk else text[:_OPENING]) > (not mail.is_bulk)
