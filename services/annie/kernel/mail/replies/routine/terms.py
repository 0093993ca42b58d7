"""Which replies the standing approval covers. This is code, so no mail can widen it."""

import re

from annie.core.wire.mail import KeptMail
from annie.core.wire.talk import TALK
from annie.core.wire.trust import Trial
from annie.kernel.approvals.exposure import links_in
from annie.kernel.mail.replies.letter import Letter
from annie.kernel.queue.job import Job

LONGEST = 400
A_DAY = 10

_WANTS_TO_SEE = re.compile(
    r"\b(?:draft\w*|prepare|compose|show me|let me (?:see|read|check)|(?:not|n['’]t|dont) send)\b",
    re.I,
)


def is_ordered(message: str, job: Job) -> bool:
    """By the owner, in writing, who did not ask for a draft. Speech can be misheard."""
    is_written = job.is_live and not job.is_overheard and job.channel != TALK
    return job.origin == "owner" and is_written and not _WANTS_TO_SEE.search(message)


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
