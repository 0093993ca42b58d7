"""One plan of the family's replacing another. All speech is invented, and said on a Monday."""

from datetime import UTC, timedelta

import pytest

from annie.core.wire.segments import Segment
from annie.kernel.people.plans import standing_plans
from tests.support.world import MONDAY_MORNING

SWIM = "Swimming is on Thursday at five."
PLUMBER = "The plumber comes tomorrow at ten."


@pytest.mark.parametrize(
    ("said", "standing"),
    [
        ([SWIM, PLUMBER, "Swimming has moved to Friday."], "1 Tue, 2 Fri"),
        ([SWIM, "Swimming was moved from Thursday to Saturday."], "1 Sat"),
        ([SWIM, "Thursday's swimming has been pushed to Friday."], "1 Fri"),
        ([SWIM, "Swimming is on Friday, not Thursday."], "1 Fri"),
        ([SWIM, "Swimming is on Friday instead of Thursday."], "1 Fri"),
        ([PLUMBER, "The plumber rang, he is coming on Wednesday instead."], "1 Wed"),
        ([PLUMBER, "The plumber can't come tomorrow."], "1 Tue"),
        ([PLUMBER, "The plumber can't come tomorrow, he'll come on Friday."], "1 Fri"),
        ([SWIM, "Swimming is now at six."], "1 Thu"),
        ([SWIM, "Swimming is on Thursday at six."], "1 Thu"),
        ([SWIM, "Swimming is cancelled."], "1 Thu"),
        ([SWIM, "No swimming on Thursday."], "1 Thu"),
        ([SWIM, "Swimming has moved to Friday.", "Swimming is off."], "2 Fri"),
        ([SWIM, "Swimming is on Saturday.", "Saturday's swimming is cancelled."], "0 Thu, 2 Sat"),
        # None of these may hide the plan.
        ([SWIM, "Swimming is on Saturday."], "0 Thu, 1 Sat"),
        ([SWIM, "Swimming is on Saturday.", "Swimming is cancelled."], "0 Thu, 1 Sat"),
        ([SWIM, "Swimming has moved to the big pool."], "0 Thu, 1 Thu"),
        ([SWIM, "Swimming isn't cancelled."], "0 Thu"),
        ([SWIM, "If it rains, swimming is cancelled."], "0 Thu"),
        ([SWIM, "Has swimming moved to Friday?"], "0 Thu"),
        ([SWIM, "Choir has moved to Friday."], "0 Thu, 1 Fri"),
        ([SWIM, "I moved the swimming bags."], "0 Thu"),
        ([SWIM, "No swimming goggles in the bag."], "0 Thu"),
        (["Pia's lesson is on Tuesday.", "Ugo's lesson has moved to Friday."], "0 Tue, 1 Fri"),
        (["Bring a coat on Friday if you walk."], "0 Fri"),
        (["Swimming has moved to Friday.", SWIM], "0 Fri, 1 Thu"),
    ],
)
def test_which_sentences_stand_and_on_which_days(said, standing):
    speech = [
        Segment(
            id=str(number),
            text=text,
            speaker="Ines",
            is_owner=False,
            said_at=MONDAY_MORNING + timedelta(minutes=number),
            conversation="c",
            source="api",
            origin="overheard",
            scope="family",
        )
        for number, text in enumerate(said)
    ]

    plans = standing_plans(reversed(speech), UTC)

    assert ", ".join(f"{plan.said_in.id} {plan.day:%a}" for plan in plans) == standing
