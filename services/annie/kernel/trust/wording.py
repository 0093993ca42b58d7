"""How things stand, in words."""

from datetime import datetime

from annie.core.dates.saying import dated
from annie.core.wire.trust import Lowering, Rating, Trial, Trust
from annie.kernel.approvals.store import CODE_LENGTH
from annie.kernel.trust.offers import STANDING, tally
from annie.kernel.trust.ratings import FEWEST
from annie.kernel.trust.trials import OPEN, SILENCE

_OFF = "My inner life is off, so I count nothing new, and send no mail without your approval."
_NO_RECORD = (
    "I can't honestly say yet. I rate myself only by how things turn out, such as your "
    f"corrections and approvals, and no part of my work has {FEWEST} outcomes so far."
)


def profile(trust: Trust, now: datetime) -> str:
    rated = [_rating(one) for one in trust.ratings if one.score is not None]
    thin = ", ".join(f"{one.dimension} ({one.count})" for one in trust.ratings if one.score is None)
    lines = [f"By how things turned out in the last {trust.days} days:", *rated]
    lines += [f"Too few outcomes to say: {thin}."] * bool(thin)
    return "\n".join([*(lines if rated else [_NO_RECORD]), *_in_force(trust, now)])


def powers(trust: Trust, now: datetime) -> str:
    usual = "Nothing is lowered or raised. Every mail or message that I write needs your approval."
    return "\n".join(_in_force(trust, now) or [usual])


def decided(trial: Trial, now: datetime) -> str:
    if trial.state == "running":
        until = dated(trial.ends_at or now, now)
        return f"The trial runs until {until}. {trial.terms} “End the trial” ends it at once."
    if trial.state == "kept":
        return "Routine replies stay, on the same terms, until you say “end routine replies”."
    return (
        "All right. Every mail needs your approval, and I won't propose this again for "
        f"{SILENCE.days} days."
    )


def _rating(rating: Rating) -> str:
    trend = f", {rating.trend}" if rating.trend else ""
    counts = f"{rating.good} good, {rating.bad} bad"
    return f"{rating.dimension.capitalize()}: {rating.score:.0%}{trend} ({counts})"


def _in_force(trust: Trust, now: datetime) -> list[str]:
    lines = [_lowering(one, now) for one in trust.lowered]
    if not trust.is_on:
        return [*lines, _OFF]
    if (trial := trust.trial) and trial.state in OPEN:
        more = tally(trial)
        if trial.state == "proposed":
            more = f"To try it, say “start trial {trial.id[:CODE_LENGTH]}”."
        elif trial.ends_at:
            more += f" It ends on {dated(trial.ends_at, now)}."
        lines.append(f"{STANDING[trial.state]} {trial.terms} {more}")
    return lines


def _lowering(lowering: Lowering, now: datetime) -> str:
    return f"After a mistake, until {dated(lowering.until, now)}: {lowering.effect}."
