from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from annie.core.wire.messages import Message
from annie.core.wire.promises import Promise
from annie.worker.nudges.experience import Experience
from annie.worker.nudges.timing import is_ripe
from annie.worker.nudges.wording import nudge_text

ZONE = ZoneInfo("Europe/Lisbon")


def on(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=ZONE)


def promise(now=None, **fields):
    fields = {"due": on(6, 23, 59), "all_day": True, "said_at": on(2, 9), **fields}
    overdue = bool(now and fields["due"] and fields["due"] < now)
    usual = {
        "id": "p",
        "segment": "s",
        "quote": "I'll send you the deck by Friday.",
        "verb": "send",
    }
    usual |= {"what": "send the deck", "direction": "by_owner", "with_": "Mira Shah", "urgency": 1}
    usual |= {"state": "open", "overdue": overdue, "snoozed_until": None, "source": "api"}
    return Promise.model_construct(**usual | {"changed_at": fields["said_at"]} | fields)


def nudge(at, item="p", **tags):
    return Message.model_construct(at=at, items=[item], tags=tags)


@pytest.mark.parametrize(
    ("now", "fields", "earlier", "ripe"),
    [
        (on(5, 14), {}, [], False),
        (on(6, 8), {}, [], False),
        (on(6, 12), {}, [], True),
        (on(6, 12), {"changed_at": on(6, 11, 30)}, [], False),
        (on(6, 12), {"urgency": 0}, [], False),
        (on(6, 18), {}, [on(6, 12)], False),
        (on(7, 14), {}, [on(6, 12)], True),
        (on(8, 14), {}, [on(7, 14)], False),
        (on(12, 14), {}, [], False),
        (on(6, 7, 30), {"due": on(6, 9), "all_day": False}, [], True),
        (on(6, 12), {"due": on(6, 17), "all_day": False}, [], False),
        (on(6, 10), {}, [], False),
        (on(6, 12), {"quote": "I'll do it on Friday night."}, [], False),
        (on(6, 19), {"quote": "I'll do it on Friday night."}, [], True),
        (on(6, 12), {"quote": "I'll do it by Friday night."}, [], True),
        (on(4, 14), {"due": None}, [], False),
        (on(5, 14), {"due": None}, [], True),
        (on(6, 15), {"snoozed_until": on(6, 15)}, [on(6, 12)], True),
    ],
)
def test_when_a_promise_is_ripe(now, fields, earlier, ripe):
    assert is_ripe(promise(now, **fields), [nudge(at) for at in earlier], True, now) == ripe


def test_a_nudge_has_the_owners_words_and_a_reason():
    now = on(6, 12)

    assert nudge_text(promise(), "waiting", now, ZONE) == (
        "On Monday you said: “I'll send you the deck by Friday.”\n"
        "That's for today. Mira will be glad it's done."
    )
    assert "“Yes, will do.” (to send the deck)" in nudge_text(
        promise(quote="Yes, will do."), "plain", now, ZONE
    )


@pytest.mark.parametrize(("observations", "has_learned"), [(4, False), (5, True)])
def test_times_and_tones_are_learned_from_five_observations(observations, has_learned):
    days = range(1, observations + 1)
    ignored = [nudge(on(day, 12), f"i{day}", tone="plain", part="afternoon") for day in days]
    heeded = [nudge(on(day, 18), f"h{day}", tone="relief", part="evening") for day in days]
    kept = [promise(id=f"h{day}", state="kept", changed_at=on(day, 19)) for day in days]
    now = on(20, 12)
    experience = Experience([*ignored, *heeded], kept, now)

    assert (experience.best_tone(["waiting", "plain", "relief"]) == "relief") == has_learned
    assert experience.is_better_later(now + timedelta(hours=11)) == has_learned
    assert not experience.is_better_later(now + timedelta(hours=2))


@pytest.mark.parametrize(
    ("states", "allowed"),
    [
        ([], 2),
        (["dismissed", "kept"], 1),
        (["dismissed", *["kept"] * 3], 2),
        (["dismissed"] * 2, 0),
    ],
)
def test_kinds_that_get_dismissed_get_fewer_nudges(states, allowed):
    past = [*(promise(state=state) for state in states), promise(verb="call", state="dismissed")]

    assert Experience([], past, on(6, 12)).allowance(promise()) == allowed
