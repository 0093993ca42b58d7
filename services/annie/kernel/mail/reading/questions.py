"""Answering questions about mail with no model."""

from dataclasses import replace

from annie.core.dates.saying import when
from annie.core.words import folded_text, folded_words
from annie.kernel.answers.evidence import gather_evidence
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.mail.reading.asking import MAIL, Question, Sought, read_question
from annie.kernel.mail.reading.finding import Finder, Found, reference_in
from annie.kernel.mail.reading.wording import Teller, the_rest
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job

NO_ACCOUNT = "No mail account is connected. Run `annie connect` to add one."
_MOST_LISTED = 5
_OPENS = (
    r"what|what's|whats|which|who|who's|when|why|where|where's|how|any|anything|is|are|was|were|did"
    r"|do|has|have|got|i|show|give|get|find|list|search|look|check|see|read|open|tell|bring|pull"
    rf"|new|unread|latest|last|{MAIL}|summari[sz]e|sum|the|(?:\S+ )?\S+'s"
)
_BY_MAIL = rf"(?:according to|going by|in|by) (?:(?:my|the|his|her|their) )?(?:{MAIL}|inbox)"
_ASKS = r"(?:when|where|who|what|which|how|why|is|are|was|did|does|has) (?!i |you ).+"
_READ = r"(?:(?:yes|now|just) )?(?:read|open|show)(?: me| out| me out)?"
_ALOUD = r"(?: (?:out|aloud|out loud|to me|for me|again|in full))*"


def teller_for(job: Job, parts: Parts) -> Teller:
    accounts = parts.accounts.mail()
    return Teller(job.asked_at, parts.settings.zone, len(accounts) > 1)


class Questions:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._accounts = parts.accounts
        self._finder = Finder(parts)

    def intents(self) -> list[Intent]:
        return [
            Intent(
                "mail_read_on",
                [rf"{_READ} (?:on|more|the rest(?: of (?:it|that))?){_ALOUD}|keep reading|go on"],
                self._read_on,
            ),
            Intent(
                "mail_read",
                [
                    rf"{_READ} (?P<it>.+?){_ALOUD}",
                    r"what (?:does|did) (?P<it>.+) say",
                    r"(?:who (?:sent|wrote)|what(?:'s| is| was) attached to) (?P<it>.+)",
                    r"who(?:'s| is| was) (?P<it>.+) from",
                    r"(?:what's in|what is in|tell me more about) (?P<it>.+)",
                ],
                self._read,
            ),
            Intent("mail_asked", [rf"(?P<all>(?:{_OPENS}) .+)"], self._answer),
            Intent(
                "mail_searched",
                [rf"(?P<it>{_ASKS}) {_BY_MAIL}", rf"{_BY_MAIL} (?P<it>{_ASKS})"],
                self._search,
            ),
        ]

    async def _read(self, said: dict[str, str], job: Job) -> Reply | None:
        if not self._accounts.mail() or not (
            mail := await self._finder.pointed_at(said["it"], job)
        ):
            return None
        teller, ids = teller_for(job, self._parts), [one.id for one in mail[:_MOST_LISTED]]
        if reference_in(said["it"]) == "that" and len(mail) > 1:
            lines = (f"{n}. {teller.heading(one)}" for n, one in enumerate(mail[: len(ids)], 1))
            return Reply("\n".join(["Which one? Say “read the first”.", *lines]), items=ids)
        return Reply("\n\n".join(map(teller.read_out, mail[: len(ids)])), items=ids)

    async def _read_on(self, _said: dict[str, str], job: Job) -> Reply | None:
        mail = await self._finder.pointed_at("that", job)
        return Reply(the_rest(mail[0]), items=[mail[0].id]) if len(mail) == 1 else None

    async def _answer(self, said: dict[str, str], job: Job) -> Reply | None:
        accounts = {folded_text(one.name): one.name for one in self._accounts.mail()}
        now = job.asked_at.astimezone(self._parts.settings.zone)
        # With no account, it may be about mail that was imported or spoken of.
        if not accounts or not (question := read_question(said["all"], now, accounts)):
            return None
        if said["all"].startswith("sum") and self._parts.models.backends:
            return None
        sought, teller = question.sought, teller_for(job, self._parts)
        teller = replace(teller, names_attachments=sought.has_attachment)
        sought, found = await self._finder.answering(question, _MOST_LISTED)
        if not found.mail:
            return await self._nearest(question, teller)
        if question.wish == "said" and await self._was_heard(sought, job):
            return None
        newest = found.mail[0]
        if question.wish == "reply" and sought.who:
            written = await self._finder.last_written_to(newest.sender.address)
            if written and written > newest.arrived_at:
                at = when(written, now, teller.zone)
                return _latest(f"Not by mail, since you wrote {at}.", found, sought, teller)
        if question.wish == "read":
            more = len(found.ids) > 1 and (sought.who or sought.about)
            others = f"\nThat is the newest of {len(found.ids):,}." * bool(more)
            return Reply(teller.read_out(newest) + others, items=[newest.id])
        mail = found.mail[: question.most]
        text = teller.listed(mail, sought.about, len(found.ids))
        return Reply(text, items=[one.id for one in mail])

    async def _search(self, said: dict[str, str], job: Job) -> Reply | None:
        """With no model to read for the answer, she shows where it may stand."""
        if self._parts.models.backends or not self._accounts.mail():
            return None
        if not (found := await self._finder.closest(Sought(about=said["it"]), _MOST_LISTED)).mail:
            return None
        listed = teller_for(job, self._parts).listed(found.mail, said["it"], len(found.ids))
        return Reply(f"This comes closest.\n{listed}", items=[one.id for one in found.mail])

    async def _nearest(self, question: Question, teller: Teller) -> Reply | None:
        sought = question.sought
        nothing = f"I have no {_described(sought)}."
        if not question.names_mail and (question.wish == "said" or sought.about):
            return None
        anytime = replace(sought, period=None, is_unread=False, has_attachment=False)
        for wider in (anytime, replace(anytime, about="")):
            if wider != sought and (wider.who or wider.about):
                found = await self._finder.find(wider, 1)
                if found.mail:
                    return _latest(nothing, found, wider, teller)
        if not question.names_mail:
            return None
        naming = sought.as_subject()
        if sought.who and (found := await self._finder.find(naming, _MOST_LISTED)).mail:
            listed = teller.listed(found.mail, naming.about, len(found.ids))
            text = f"{nothing} Other mail has those words.\n{listed}"
            return Reply(text, items=[one.id for one in found.mail])
        return Reply(f"{nothing} I see only what has lately been in your inbox and sent mail.")

    async def _was_heard(self, sought: Sought, job: Job) -> bool:
        """What someone said is first of all what they said aloud."""
        parts = self._parts
        evidence = await gather_evidence(parts.context, job, job.message, parts.settings)
        spoken = [one for one in evidence.citations if not one.id.startswith("mail-")]
        named = set(folded_words(sought.who))
        return any(
            evidence.confidence == "sure" or named & set(folded_words(one.speaker or ""))
            for one in spoken
        )


def _latest(opening: str, found: Found, sought: Sought, teller: Teller) -> Reply:
    brief = teller.listed(found.mail[:1], sought.about, 1)
    return Reply(f"{opening} The latest is this.\n{brief}", items=found.ids[:1])


def _described(sought: Sought) -> str:
    who = f" {'to' if sought.box == 'sent' else 'from'} “{sought.who}”" * bool(sought.who)
    about = f" about “{sought.about}”" * bool(sought.about)
    place = f" in {sought.account}" * bool(sought.account)
    time = " in that time" * bool(sought.period)
    attached = " with an attachment" * sought.has_attachment
    return f"{'unread ' * sought.is_unread}mail{attached}{who}{about}{place}{time}"
