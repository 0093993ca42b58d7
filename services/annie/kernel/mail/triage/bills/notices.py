"""Reading what a message says about money that the owner pays."""

import re
from datetime import date, datetime
from decimal import Decimal

from annie.core.ids import derived_id
from annie.core.mail.letters import Mail
from annie.core.wire.fields import Wire
from annie.core.wire.triage import BillKind
from annie.core.words import folded_words, sentences
from annie.kernel.mail.triage.bills import signs
from annie.kernel.mail.triage.bills.dues import dues_in
from annie.kernel.mail.triage.bills.money import Sum, sums_in
from annie.kernel.mail.triage.judging.cues import SELLING
from annie.kernel.mail.triage.phrases import bare_subject, prose, undated_words

_OPENING = 700
_LABEL_REACH = 45
_MAY_BE_MONTH_FIRST = ("$", "USD", "CAD", "¥", "JPY", "CNY", "KRW")
_THROUGH = re.compile(
    r"(?i:(?:receipt|invoice|bill) (?:\S*\d\S* )?from|payment to|paid) ((?:[A-Z][\w&'.-]* ?){1,4})"
)
_DEPARTMENT = re.compile(
    r"(?i)\b(?:the|billing|accounts?|payments?|receipts?|invoices?|renewals?|team|support|no-?reply"
    r"|customer (?:care|services?)|notifications?|ltd|limited|inc|llc|plc|gmbh)\b\.?"
)
_REFERENCE = re.compile(
    r"(?i)\b(?:invoice|receipt|order|transaction|rechnung)(?: (?:no|number|id|nr|ref\w*))?"
    r"[ .:#]+((?=[\w-]*\d)[\w-]{3,30})"
)
_BANK = re.compile(
    r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b"
    r"|(?is:sort code|routing(?: number)?|ifsc|bsb)\W{1,4}[\w -]{6,11}"
    r"(?is:.{0,20}?(?:account|acc|a/c)\D{1,12})\d{6,18}"
)


class Notice(Wire):
    kind: BillKind
    payee: str
    amount: Decimal | None = None
    currency: str | None = None
    was: Decimal | None = None
    """What it says that the price used to be."""
    dues: tuple[date, ...] = ()
    is_automatic: bool = False
    is_recurring: bool = False
    has_new_bank: bool = False
    bank: str | None = None
    """A fingerprint of the account to pay into."""
    reference: str | None = None
    """A fingerprint of the invoice's or the receipt's number."""
    form: str = ""
    """A fingerprint of the kind of subject."""
    message: str | None = None
    """A fingerprint of its Message-ID, which is the same in every account that it reached."""

    @property
    def is_to_be_paid(self) -> bool:
        return self.kind == "bill" and not self.is_automatic

    @property
    def payee_key(self) -> str:
        """Not the address: a changed one is just what a false invoice has."""
        return derived_id("".join(folded_words(_DEPARTMENT.sub("", self.payee) or self.payee)))


def notice_in(mail: Mail, sent: datetime, *, is_personal: bool) -> Notice | None:
    subject = prose(bare_subject(mail.subject))
    # A person's reply keeps the subject of the bill that it discusses.
    heading = "" if is_personal and mail.in_reply_to else subject
    text = prose(f"{heading}.\n{mail.new_text or mail.text}")
    if not signs.MONEY.first(text):
        return None
    sums = sums_in(text)
    has_new_bank = bool(signs.NEW_BANK.first(text))
    kind = _kind(heading, text[:_OPENING], is_personal) or ("bill" if has_new_bank else None)
    if kind is None or (SELLING.first(subject) and mail.is_bulk):
        return None
    amount, was = _amounts(text, sums)
    is_day_first = amount is not None and amount.currency not in _MAY_BE_MONTH_FIRST
    dated = text if kind in signs.DATED else ""
    dues = dues_in(dated, sent, kind, is_day_first=is_day_first)
    is_vague = not (amount or dues or (signs.ADDRESSED.first(subject) and not mail.is_bulk))
    is_advert = mail.is_bulk and SELLING.first(text[:_OPENING]) and not (amount and dues)
    is_talk = is_personal and not (amount and (dues or signs.BILLED.first(text)))
    if not has_new_bank and ((is_vague and kind != "cancelled") or is_advert or is_talk):
        return None
    bank, reference = _BANK.search(text), _REFERENCE.search(text)
    return Notice(
        kind=kind,
        payee=_payee(mail, subject),
        amount=amount.amount if amount else None,
        currency=amount.currency if amount else None,
        was=was,
        dues=tuple(dues),
        is_automatic=kind in ("renewal", "trial") or bool(signs.AUTOMATIC.first(text)),
        is_recurring=bool(signs.RECURRING.first(text[:_OPENING])),
        has_new_bank=has_new_bank,
        bank=bank and derived_id(re.sub(r"\D", "", bank[0])),
        reference=reference and derived_id(reference[1].lower()),
        form=derived_id(undated_words(subject)),
        message=mail.message_id and derived_id(mail.message_id, subject, mail.date),
    )


def _kind(subject: str, opening: str, is_personal: bool) -> BillKind | None:
    stated = signs.SUPPOSING.sub("", opening)
    if signs.NOT_A_COST.first(subject):
        return None
    kinds = [kind for kind, cues in signs.KINDS.items() if cues.first(stated)]
    priced = "" if is_personal else "\n".join(filter(sums_in, sentences(stated)))
    hinted = [kind for kind, cues in signs.KINDS_OF_A_SUM.items() if cues.first(priced)]
    if not kinds or (kinds == ["bill"] and "overdue" in hinted):
        kinds = hinted
    if "trial" in kinds and (signs.NO_CHARGE.first(opening) or not signs.CHARGES.first(opening)):
        return None
    if "receipt" in kinds and "bill" in kinds and not signs.KINDS["receipt"].first(subject):
        # A bill often opens by thanking for the last one's payment.
        kinds.remove("receipt" if signs.OWING.first(stated) else "bill")
    return next(iter(kinds), None)


def _amounts(text: str, sums: list[Sum]) -> tuple[Sum | None, Decimal | None]:
    """The sum to be paid, by the words before each, and the old price if one is given."""
    ranked, old, reached = [], None, 0
    for place, one in enumerate(sums):
        label = text[max(reached, one.start - _LABEL_REACH) : one.start]
        label, reached = re.split(r"[.!?]\s", label)[-1], one.end
        is_from = label.endswith("from ") and re.match(r"[\w /]{0,12} to ", text[one.end :])
        if is_from or signs.OLD_PRICE.first(label):
            old = old or one
        elif not signs.ASIDE.first(label):
            rank = next((n for n, cues in enumerate(signs.LABELS) if cues.first(label)), 9)
            ranked += [(rank, place, one)] * bool(one.amount or rank == 0)
    if not ranked:
        return None, None
    rank, _, best = min(ranked)
    if rank == 9 and len({one.amount for _, _, one in ranked}) > 2:
        return None, None  # A table with no total that she can find.
    return best if best.amount else None, old.amount if old else None


def _payee(mail: Mail, subject: str) -> str:
    if through := _THROUGH.search(subject):
        return through[1].strip(" .")
    name = re.sub(r"(?i) via .*", "", mail.sender.name)
    if folded_words(_DEPARTMENT.sub("", name)):
        return name[:60]
    return mail.sender.domain[:60] or "an unknown sender"
