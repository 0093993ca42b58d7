"""Trust in words: asking about it, lifting a restraint, and deciding on the step up."""

from datetime import datetime
from functools import partial

from annie.core.errors import Refused
from annie.core.wire.talk import TALK
from annie.core.wire.trust import Trial
from annie.kernel.approvals.store import CODE_LENGTH
from annie.kernel.conversation.turns import last_reply
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.intents.yes_or_no import NO, yes
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job
from annie.kernel.trust import wording
from annie.kernel.trust.domains import EFFECTS
from annie.kernel.trust.keeper import TrustKeeper
from annie.kernel.trust.offers import ITEM
from annie.kernel.trust.trials import OPEN

_PROFILE = [
    r"(?:how (?:much|far) )?(?:can|should) i (?:really )?(?:trust|rely on) you",
    r"how (?:trustworthy|reliable|accurate) (?:are you|have you been)(?: lately)?",
    r"(?:(?:what(?:'s| is)|show(?: me)?) )?your (?:trust (?:profile|scores?)|track record)",
    r"trust profile",
]
_POWERS = [
    r"what (?:can|may|do) you do (?:without asking(?: me)?|unasked|on your own)",
    r"(?:is|where is) your autonomy lowered|how much autonomy do you have",
]
_WHERE = rf"(?: (?:with|in|for|on|over) (?:the |my )?e?(?P<domain>{'|'.join(EFFECTS)}))?"
_LIFT = [
    rf"(?:restore|take back) your autonomy{_WHERE}",
    rf"lift (?:the|your) (?:restraint|restriction|lowering)s?{_WHERE}",
    rf"(?:you can|you may) have your autonomy back{_WHERE}",
]
_VERBS = {
    **dict.fromkeys(("start", "accept", "approve"), "accept"),
    **dict.fromkeys(("decline", "deny"), "decline"),
    **dict.fromkeys(("end", "revoke", "stop", "cancel"), "revoke"),
    "keep": "keep",
}
_TRIAL = [
    rf"(?:yes |no )?(?P<verb>{'|'.join(_VERBS)}) (?:the )?(?:trial|(?:sending )?routine replies)"
    r"(?: (?P<code>[0-9a-f]{4,24}))?"
]


class TrustIntents:
    def __init__(self, parts: Parts, keeper: TrustKeeper) -> None:
        self._parts = parts
        self._keeper = keeper

    def intents(self) -> list[Intent]:
        always = [
            Intent("trust_profile", _PROFILE, self._profile),
            Intent("trust_powers", _POWERS, self._powers),
            Intent("trust_lift", _LIFT, self._lift),
            Intent("offer_trial", _TRIAL, self._decide),
        ]
        if not self._parts.settings.inner_life:
            return always
        answers = [
            Intent("offer_trial_yes", [yes("try it")], partial(self._answer, True)),
            Intent("offer_trial_no", [NO], partial(self._answer, False)),
        ]
        return [*always, *answers]

    async def _profile(self, _said: dict[str, str], job: Job) -> Reply:
        trust = await self._keeper.standing()
        return _reply(wording.profile(trust, self._now(job)), trust.trial)

    async def _powers(self, _said: dict[str, str], job: Job) -> Reply:
        trust = await self._keeper.standing()
        return _reply(wording.powers(trust, self._now(job)), trust.trial)

    async def _lift(self, said: dict[str, str], job: Job) -> str:
        lowered = [one.domain for one in await self._keeper.lowerings.in_force()]
        if not (meant := [domain for domain in lowered if said["domain"] in ("", domain)]):
            return f"My autonomy{' with ' * bool(said['domain'])}{said['domain']} is not lowered."
        if doubt := _doubt(job):
            return doubt
        for domain in meant:
            await self._keeper.lowerings.lift(domain)
        return f"Thank you. I'm back to how I usually work with {' and '.join(meant)}."

    async def _decide(self, said: dict[str, str], job: Job) -> str | Reply | None:
        trial, decision = await self._keeper.trials.latest(), _VERBS[said["verb"]]
        if not (trial and trial.id.startswith(said["code"])):
            return "I have no such trial." if said["code"] else None
        # With neither, it could be some other trial, such as a subscription's.
        is_named = said["code"] or "routine" in job.message.lower()
        if trial.state not in OPEN and not is_named:
            return None
        if decision in ("accept", "keep"):
            if doubt := _doubt(job):
                return doubt
            if not is_named:
                return (
                    f"Nothing has changed. If you mean mine, say “{said['verb']} routine replies”."
                )
        try:
            trial = await self._keeper.trials.decide(trial.id, decision)
        except Refused as refusal:
            return str(refusal)
        return _reply(wording.decided(trial, self._now(job)), trial)

    async def _answer(self, agrees: bool, _said: dict[str, str], job: Job) -> str | Reply | None:
        """A plain yes could answer anything, so it gives no power. A plain no is enough."""
        trial = await self._keeper.trials.latest()
        if not (trial and trial.state == "proposed"):
            return None
        order = f"“start trial {trial.id[:CODE_LENGTH]}”"
        last = await last_reply(self._parts.pool, job.session)
        if not (last and order in last.text):
            return None
        if agrees:
            return f"Nothing has changed yet. To begin, say {order}."
        return await self._decide({"verb": "decline", "code": trial.id}, job)

    def _now(self, job: Job) -> datetime:
        return job.asked_at.astimezone(self._parts.settings.zone)


def _reply(text: str, trial: Trial | None) -> Reply:
    return Reply(text, items=[ITEM + trial.id] if trial and trial.terms in text else [])


def _doubt(job: Job) -> str | None:
    """Why a message that would give her a power does not."""
    if "?" in job.message:
        return "That sounded like a question, so I changed nothing."
    return "I take more freedom only in writing, or by a button." if job.channel == TALK else None
