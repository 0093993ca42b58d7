"""Hearing what the owner did. All sentences are invented."""

import pytest

from annie.worker.habits.finder import activities_in
from annie.worker.habits.statements import statement_of

DOINGS = {
    "go for a run": [
        "Just back from my run",
        "I went for a run this morning.",
        "I ran five kilometres today",
        "Went running before work",
        "I've just been for a jog",
        "Did my morning run, feeling good",
        "I'm out for a run",
        "just got back from a run",
        "Ran 5k",
    ],
    "do your yoga": [
        "Did my yoga",
        "I've done my yoga",
        "Just finished my yoga.",
        "I'm doing my yoga",
    ],
    "walk the dog": [
        "Walked the dog",
        "I took the dog for a walk",
        "I'm walking the dog",
        "we walked the dog yesterday",
        "I’ve walked the dog already",
        "Just back from walking the dog",
    ],
    "call Mum": ["Called Mum", "I rang Mum this morning", "I just phoned Mum, she's fine"],
    "go to the gym": ["I went to the gym", "Back from the gym", "I'm at the gym"],
    "meditate": ["I meditated for ten minutes", "Did my meditation", "meditated this morning"],
    "water the plants": ["Watered the plants", "I got up and watered the plants"],
    "take your tablets": ["I took my tablets", "Took my tablets with breakfast"],
    "work out": ["I worked out this morning", "Just finished my workout"],
    "go for a swim": ["I swam forty lengths", "Had a swim"],
}
NOT_DOINGS = [
    "I didn't go for a run",
    "I haven't walked the dog yet",
    "I never did my yoga",
    "I skipped my run",
    "Missed yoga again",
    "I'll walk the dog",
    "I'm going for a run later",
    "I'm walking the dog tomorrow",
    "I'm meeting Ines on Friday",
    "I should have called Mum",
    "I was going to call Mum",
    "I was supposed to walk the dog",
    "I nearly went for a run",
    "If I went for a run I'd feel better",
    "Did you walk the dog",
    "Walked the dog?",
    "Walk the dog",
    "Ines walked the dog",
    "She's just back from her run",
    "Ines is back from the gym",
    "When I'm back from my run we can eat",
    "Back from the gym at six tomorrow",
    "He said I walked the dog",
    "I went for a run last week",
    "I ran out of flour",
    "I ran into Ines",
    "I'm running late",
    "I had an idea",
    "I had no breakfast",
    "I worked out the answer",
    "I paid the rent",
    "I was called a genius",
]


def heard(parser, text):
    statement = statement_of(text)
    return activities_in(parser(statement)) if statement else []


@pytest.mark.parametrize(("phrase", "said"), [(p, s) for p, ways in DOINGS.items() for s in ways])
def test_each_way_of_putting_it_is_one_activity(parser, phrase, said):
    [first] = set(heard(parser, DOINGS[phrase][0]))

    assert first.phrase == phrase
    assert {one.key for one in heard(parser, said)} == {first.key}


@pytest.mark.parametrize("said", NOT_DOINGS)
def test_plans_denials_idioms_and_other_peoples_doings_are_no_occurrence(parser, said):
    assert heard(parser, said) == []
