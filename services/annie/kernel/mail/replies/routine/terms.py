"""Which replies the standing approval covers. This is code, so no mail can widen it."""

import re

from annie.core.wire.mail import KeptMail
from annie.core.wire.talk import TALK
from annie.core.wire.trust import Trial
from annie.kernel.approvals.exposure import links_in
from annie.kernel.mail.replies.letter import Letter
from annie.kernel.mail.replies.phrases.orders import bare
from annie.kernel.queue.job import Job

LONGEST = 400
A_DAY = 10

_ORDERS = re.compile(
    r"(?:reply|respond|answer(?! (?:this|that|me)\b)|send|get back|(?:write|e?-?mail) (?:\S+ ){0,2}"
    r"back)\b",
    re.I,
)
# These may be meant for her, and code would put them in the mail.
_FOR_HER = re.compile(
    r"\b(?:draft\w*|(?:show|remind|ask|check with|run it by|let) me(?! know)|my (?:ok|approval)"
    r"|(?:send(?:ing)?|save|keep|(?:but|and) make) (?:it|this|that)|(?:not|\w+n['’]?t) send"
    r"|hold (?:off|on|it)|(?<!n['’]t )wait|not yet|never ?mind|actually|something)\b",
    re.I,
)


def is_ordered(message: str, job: Job) -> bool:
    """By the owner, in writing, with nothing said but what to reply. Speech can be misheard."""
    is_written = job.is_live and not job.is_overheard and job.channel != TALK
    said = re.sub(r",? and send it(?: now)?\W*$", "", bare(message), flags=re.I)
    is_plain = bool(_ORDERS.match(said)) and not _FOR_HER.search(said)
    return job.origin == "owner" and is_written and is_plain


def covers(trial: Trial, letter: Letter, mail: KeptMail | None) -> bool:
    if mail is None or mail.box != "inbox" or mail.is_forged or letter.came_from:
        return False
    recipients = [address.lower() for address in letter.outgoing().recipients()]
    words = f"{letter.body} {letter.postscript}"
    return (
        letter.account == trial.account
        and recipients == [mail.sender.address.lower()]
        and recipients[0] in trial.recipients
        and bool(letter.body)
        and len(words.strip()) <= LONGEST
        and not (links_in([words]) or "@" in words)
    )
