"""A question that names no mail, that memory cannot answer, and that a mail may."""

from annie.core.wire.mail import KeptMail
from annie.kernel.answers.evidence import gather_evidence
from annie.kernel.intents.reading import read_message
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.reading.asking import Sought
from annie.kernel.mail.reading.finding import Finder
from annie.kernel.mail.reading.people import fits
from annie.kernel.mail.reading.questions import teller_for
from annie.kernel.mail.triage.phrases import undated_words
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

_ASKS = r"(?:when|where|what time|what day|how much)(?:'s)? (?!.*\byour?\b)(?P<about>.+)"
_LOOKED_AT, _SHOWN = 20, 2


def last_resort(parts: Parts) -> Intent:
    """To be tried after every other intent. A model has `read_mail` instead."""
    accounts, finder = parts.accounts, Finder(parts)

    async def look(said: dict[str, str], job: Job) -> Reply | None:
        if parts.models.backends or job.is_overheard or not accounts.mail():
            return None
        found = await finder.find(Sought(about=said["about"]), _LOOKED_AT)
        mail = [one for one in found.mail if _may_answer(one, said["about"])][:_SHOWN]
        if not mail or read_message(job.message).statement:
            return None
        if (await gather_evidence(parts.context, job, job.message, parts.settings)).citations:
            return None
        listed = teller_for(job, parts).listed(mail, said["about"], len(mail))
        text = f"I haven't heard anything about that, but your mail has those words.\n{listed}"
        return Reply(text, items=[one.id for one in mail])

    return Intent("mail_searched", [_ASKS], look)


def _may_answer(mail: KeptMail, about: str) -> bool:
    """That Priya wrote it does not say where Priya is."""
    is_of_sender = fits(" ".join(undated_words(about)), mail.sender)
    return not (mail.is_bulk or mail.is_forged or is_of_sender)
