"""The terms of the step up, and what she says about it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from annie.core.dates.saying import dated
from annie.core.wire.messages import Button
from annie.core.wire.trust import Trial, TrialState
from annie.kernel.approvals.store import CODE_LENGTH

TRIAL_LASTS = timedelta(days=14)
WINDOW_MINUTES = 15
ITEM = "trial:"
"""Begins a trial's id among the `items` of whatever gives its terms."""

STANDING: dict[TrialState, str] = {
    "proposed": "The trial of routine replies is proposed, and has not begun.",
    "running": "The trial of routine replies is running.",
    "kept": "You have kept routine replies.",
    "declined": "You declined the trial of routine replies.",
    "unanswered": "My proposal of routine replies has lapsed.",
    "revoked": "You have ended routine replies.",
    "ended": "Routine replies have ended.",
}


def terms(account: str, recipients: Sequence[str]) -> str:
    return (
        f"When you tell me to reply to {' or '.join(recipients)} from your {account} account, "
        "a short reply in your own words needs no approval. I show it to you, and send it "
        f"{WINDOW_MINUTES} minutes later unless you stop it. Never in quiet hours, and never with "
        "a link or to anyone else."
    )


def proposal(trial_id: str, its_terms: str, record: str) -> tuple[str, list[Button]]:
    code = trial_id[:CODE_LENGTH]
    text = (
        f"{record} May I try one small step, for {TRIAL_LASTS.days} days?\n{its_terms}\n"
        "It ends by itself unless you keep it, and “end the trial” ends it sooner. "
        f"Reply “start trial {code}” or “decline trial {code}”. No is a fine answer."
    )
    return text, _buttons(trial_id, {"Try it": "start", "No thanks": "decline"})


def warning(trial: Trial, now: datetime) -> tuple[str, list[Button]]:
    text = (
        f"The trial of routine replies ends on {dated(trial.ends_at or now, now)}. {tally(trial)} "
        "Say “keep routine replies” if you want them to go on. Otherwise there is nothing to do."
    )
    return text, _buttons(trial.id, {"Keep it": "keep", "End it now": "end"})


def ending(trial: Trial) -> str:
    return f"The trial of routine replies is over. {tally(trial)} Every mail needs your approval."


def tally(trial: Trial) -> str:
    return f"I sent {trial.sent}, and you stopped {trial.stopped}."


def _buttons(trial_id: str, verbs: dict[str, str]) -> list[Button]:
    return [Button(label=label, says=f"{verb} trial {trial_id}") for label, verb in verbs.items()]
