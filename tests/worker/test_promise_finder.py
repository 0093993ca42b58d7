"""Every sentence here is invented. They are said on Monday 2 March 2026."""
# ruff: noqa: E501

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie.core.settings import Settings
from annie.core.wire.findings import BELIEVED, Promised
from annie.core.wire.promises import Promise
from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Passage
from annie.worker.promises.finder import PromiseFinder
from annie.worker.understanding.scene import Scene

OWNER = "Noor Haddad"
MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)


def turns_of(script, conversation="c", at=MONDAY, **fields):
    """Turns are parted by " / ". "Sam>" gives one a speaker and ">" none; else it is the owner's."""
    turns = []
    for place, line in enumerate(script.split(" / ")):
        speaker, is_other, text = line.rpartition(">")
        usual = {"origin": "overheard", "scope": "private", "source": "test", "text": text}
        who = {"speaker": (speaker or None) if is_other else OWNER, "is_owner": not is_other}
        where = {"id": f"{conversation}{place}", "conversation": conversation}
        turns.append(Segment(said_at=at + timedelta(seconds=place), **who | where | usual | fields))
    return turns


@pytest.fixture(scope="module")
def read(parser):
    usual = Settings(owner=OWNER, timezone="UTC")

    def read(*conversations, known=(), live=False, **settings):
        """Each conversation is a day after the last."""
        finder, found = PromiseFinder(known), []
        for day, turns in enumerate(conversations):
            if isinstance(turns, str):
                turns = turns_of(turns, "cde"[day], MONDAY + timedelta(days=day))
            cuts = [(turns[: n + 1], turns[n : n + 1]) for n in range(len(turns))]
            for heard, fresh in cuts if live else [(turns, turns)]:
                passage = Passage(turns=heard, fresh=[turn.id for turn in fresh])
                findings = finder.read(Scene(passage, usual.model_copy(update=settings), parser))
                texts = {turn.id: turn.text for turn in fresh}
                assert all(one.quote in texts[one.segment] for one in findings)
                found += findings
        return found

    return read


def believed(findings):
    return [one for one in findings if isinstance(one, Promised) and one.confidence >= BELIEVED]


def day_of(finding):
    return finding.due and finding.due.day


@pytest.mark.parametrize(
    ("script", "what", "day"),
    [
        ("I'll pop the cheque in the post tomorrow.", "pop the cheque in the post", 3),
        ("tomorrow i'll ring the council about the bins", "ring the council about the bins", 3),
        ("Jo>Right. / I'm going to get you those figures by Thursday.", "get Jo those figures", 5),
        ("Jo>Right. / You'll have the slides first thing Tuesday.", "send Jo the slides", 3),
        ("Jo>Right. / I owe you twenty quid for the taxi.", "pay Jo twenty quid for the taxi", None),
        ("Jo>Right. / I won't forget to water your tomatoes.", "water Jo's tomatoes", None),
        ("Hi. / Jo>I still have your drill. / Jo>ya will drop it back fri", "drop your drill back", 6),
        ("Will share the tracker by EOD.", "share the tracker", 2),
        ("I’ll get milk on the way home.", "get milk on the way home", None),
        ("I promised Ingrid the budget by Friday.", "give Ingrid the budget", 6),
        ("I'll book a table for Saturday by tomorrow.", "book a table for Saturday", 3),
        ("I'll send the agenda tomorrow if that's okay.", "send the agenda", 3),
        ("I'll wrap the present tonight because he leaves on Friday. Promise.", "wrap the present", 2),
        ("Jo>The gas bill is on the fridge. / I'll pay it tomorrow.", "pay the gas bill", 3),
        ("The contract I will sign tomorrow itself.", "sign the contract", 3),
        ("Jo>Could you pick up my prescription on Thursday? / Sure.", "pick up Jo's prescription", 5),
        ("Jo>Put the bins out tonight. / Yep, will do.", "put the bins out", 2),
        ("Jo>Don't forget to renew the permit. / I won't.", "renew the permit", None),
        ("Jo>Did you ring the bank? / No, I'll do it tomorrow.", "ring the bank", 3),
        ("Jo>Will you phone the school? / When? / Jo>Before Friday. / Will do.", "phone the school", 6),
        ("Jo>Can you fix my bike? / Not now, but Saturday, I promise.", "fix Jo's bike", 7),
        ("When can you fix the fence? / Jo>Saturday morning.", "fix the fence", 7),
        ("Hello. / Jo>Your suit will be ready on Thursday.", "have your suit ready", 5),
        ("Hello. / Jo>I can look into venues. / Yes please.", "look into venues", None),
        ("Jo>I need forty programmes for Friday. / Put me down for those.", "get Jo forty programmes", 6),
        ("Jo>You couldn't walk the dog on Sunday, could you? / Course I can.", "walk the dog", 8),
        ("Jo>Can you feed the hens on Friday? / Of course, they are no trouble to anyone.", "feed the hens", 6),
        ("Jo>So you'll send me the rota tomorrow? / Yes, definitely.", "send Jo the rota", 3),
        ("Jo>The grant form closes on Friday. / I'll fill in the form before then.", "fill in the form", 6),
        ("Jo>Well? / If it stays dry we'll build the den on Sunday, I promise.", "build the den", 8),
        ("Jo>Well? / I owe you for the paint. I'll transfer the money tomorrow.", "transfer the money", 3),
        ("I'll ring the bank today, I'll let you know.", "ring the bank", 2),
        ("Hello. / Jo>Summary will be with you by Friday.", "get the summary to you", 6),
        ("Hello. / Jo>The deposit will be returned by Friday.", "have the deposit returned", 6),
        ("Jo>Where is the atlas? / I'll have a rummage and bring it on Friday.", "bring the atlas", 6),
        ("Jo>My train gets in on Friday. / I'll collect your trunk at four.", "collect Jo's trunk", 6),
        ("Jo>Would you get the tent down? / Yep, tomorrow.", "get the tent down", 3),
        ("I'll ring the gas man tomorrow without fail.", "ring the gas man", 3),
    ],
)  # fmt: skip
@pytest.mark.parametrize("live", [False, True])
def test_a_promise_says_what_and_by_when(read, script, what, day, live):
    assert [(one.what, day_of(one)) for one in believed(read(script, live=live))] == [(what, day)]


@pytest.mark.parametrize(
    "script",
    [
        "I'll be frank, I hated it.",
        "I'll see you tomorrow.",
        "I'll eat my hat if they deliver by Friday.",
        "I'll be forty next month.",
        "I'll get paid on Friday.",
        "You'll get wet tomorrow.",
        "Jo>Good luck. / I'll keep you posted.",
        "Jo>Keep me posted! / Will do.",
        "Jo>It's a great novel. / I'll definitely check it out.",
        "I'll definitely reach out if I need anything.",
        "I'll do that tomorrow.",
        "I'll pay by card.",
        "I'll start my diet on Friday.",
        "Hello. / Jo>That's all for today. / >I'll bring your van back tomorrow.",
        "I wish I could fix the roof this week.",
        "Maybe I'll repaint the hall one day.",
        "If I win the lottery I'll buy you a boat.",
        "Usually I'll send a reminder the night before.",
        "I'll go to bed early tonight.",
        "I'll take the train tomorrow.",
        "I'll bring you a towel.",
        "I'll call you back in five minutes.",
        "I'll show you the next slide.",
        "Today I'll walk you through the new design.",
        "I won't be able to send anything tomorrow.",
        "She said I'll call you tomorrow and never did.",
        "Do you think I'll finish the marathon on Sunday?",
        "Jo>Can you pass the salt? / Sure.",
        "Jo>Can you ring the vet tomorrow? / No, I can't.",
        "Jo>Can you ring the vet tomorrow? / I won't.",
        "Jo>Could you review my essay? / Yeah, maybe, if I get time.",
        "Jo>Did you ring the bank? / Yes.",
        "Hello. / Jo>Shall I bring the projector on Thursday? / No thanks.",
        ">Call now and we'll send you a second blender tomorrow.",
        "What's on the radio? / >Tomorrow we'll bring you the full interview.",
        "Hm. / TV>I'll send you the money tomorrow.",
    ],
)
def test_what_only_sounds_like_one(read, script):
    assert believed(read(script)) == []


def test_a_doubtful_one_is_left_for_a_model_and_a_trivial_one_is_dropped(read):
    [doubtful] = read("I'll probably send the invoice tomorrow.")
    assert 0.3 <= doubtful.confidence < BELIEVED
    assert read("I'll grab some water.") == []


@pytest.mark.parametrize(
    ("script", "parties"),
    [
        ("Jo Park>Hi. / I'll send you the logs tonight.", ("by_owner", None, "Jo Park")),
        ("Jo Park>Hi. / I'll send Wen the logs tonight.", ("by_owner", None, "Wen")),
        ("Hi. / Jo>I'll send you the logs tonight.", ("to_owner", "Jo", None)),
        ("Hi. / Speaker 1>I'll send you the logs tonight.", ("to_owner", None, None)),
        ("Jo>I'll send you the logs tonight.", ("to_owner", "Jo", None)),
        ("Wen>Hi. / Jo>Noor, I'll send the logs tonight.", ("to_owner", "Jo", None)),
        ("Wen>Hi. / Jo>I'll send you the logs tonight.", ("between_others", "Jo", None)),
        ("Hi. / Jo>Martha, I'll send you the logs tonight.", ("between_others", "Jo", "Martha")),
        ("Hi. / Wen>Can you send the logs tonight? / Jo>Will do.", ("between_others", "Jo", "Wen")),
        ("Wen>Hi. / Hi. / Jo>Mum, I'll post the form tonight.", ("between_others", "Jo", "Mum")),
        ("Hi. / Jo>Mum, I'll post the form tonight.", ("to_owner", "Jo", None)),
        ("Hi. / >Can you send the logs tonight? / >Yes, will do.", ("between_others", None, None)),
    ],
)
def test_who_owes_whom(read, script, parties):
    [one] = believed(read(script))
    assert (one.direction, one.promiser, one.promisee) == parties


def test_an_acceptance_rests_on_its_request_and_takes_its_day(read):
    [one] = read("Jo>Can you collect the keys on Friday? / Yes, I'll do it at five.")
    assert (one.segment, one.rests_on, one.what) == ("c1", ["c0"], "collect the keys")
    assert (one.due, one.all_day) == (datetime(2026, 3, 6, 17, tzinfo=UTC), False)


def test_a_firm_promise_is_not_lost_in_an_earlier_doubtful_one(read):
    doubtful, firm = read(
        "Maybe I'll send the deck tomorrow. / Jo>Well? / I'll send the deck on Friday."
    )
    assert doubtful.confidence < BELIEVED <= firm.confidence
    assert doubtful.promise != firm.promise


def test_one_turn_can_make_two(read):
    found = read("I'll call the bank today and I'll send Wen the deck on Friday.")
    assert [(one.what, day_of(one)) for one in found] == [
        ("call the bank", 2),
        ("send Wen the deck", 6),
    ]
    assert found[0].promise != found[1].promise


def test_origin_decides_whose_words_count(read):
    text, hearsay = "I'll send you the contract by Friday.", "Wen promised to return my ladder."
    assert read(turns_of(f">{text}", origin="outside")) == []
    assert read(turns_of(f"Hi. / Assistant>{text}", origin="outside")) == []
    assert len(believed(read(turns_of(f"Hi. / Wen>{text}", origin="outside")))) == 1
    assert read(hearsay) == []
    [told] = read(turns_of(hearsay, origin="owner"))
    assert (told.direction, told.promiser, told.what) == ("to_owner", "Wen", "return your ladder")


DECK = "I'll send Mira the deck by Friday."
BIKE = "Hi. / Tomas>I'll fix your bike by Friday."


@pytest.mark.parametrize(
    ("promise", "later", "outcome", "day"),
    [
        (DECK, "Like I said, I'll email Mira the deck on Friday.", "repeated", 6),
        (DECK, "Mira>Where's the deck? / You'll have it on Friday.", "repeated", 6),
        (DECK, "I can't send the deck on Friday. I'll send it on Monday.", "moved", 9),
        (BIKE, "Tomas>The bike will have to be Saturday.", "moved", 7),
        (DECK, "sent Mira the deck", "kept", None),
        (DECK, "deck sent!", "kept", None),
        (DECK, "The deck went to Mira before lunch.", "kept", None),
        (DECK, "Mira>Thanks for the deck.", "kept", None),
        (DECK, ">Thanks for the deck.", "kept", None),
        (DECK, "Jo>Did you send the deck? / Yes, this morning.", "kept", None),
        (DECK, "Mira>I went through the slides.", "kept", None),
        ("Mira>Well? / I'll email you the deck by Friday.", "Mira>I got your email.", "kept", None),
        (BIKE, "Tomas fixed the bike.", "kept", None),
        (
            "Jo>Well? / I'll go through your essay tonight.",
            "I went through the essay.",
            "kept",
            None,
        ),
        (BIKE, "The bicycle is working.", "kept", None),
        (BIKE, "Tomas>One bike, good as new.", "kept", None),
        ("Hi. / Jo>I'll transfer the rent tonight.", "Jo's rent came through.", "kept", None),
        (BIKE, "Tomas>Your bike is ready.", "kept", None),
        ("I'll call Dad tomorrow.", "Just got off the phone with Dad.", "kept", None),
        (DECK, "Mira>Don't bother with the deck.", "cancelled", None),
        (BIKE, "Tomas>Sorry, I won't be able to fix the bike after all.", "cancelled", None),
    ],
)
def test_later_words_repeat_move_or_close_it(read, promise, later, outcome, day):
    made, news = read(promise, later)
    assert (news.promise, getattr(news, "outcome", "repeated")) == (made.promise, outcome)
    assert day_of(news) == day


@pytest.mark.parametrize(
    ("promise", "later"),
    [
        (DECK, "I haven't sent Mira the deck yet."),
        (DECK, "Did I send Mira the deck?"),
        (DECK, "I should have sent Mira the deck."),
        (DECK, "I finished the deck."),
        (DECK, "I sent Omar the deck."),
        (DECK, "I sent Mira the invoice."),
        (DECK, "I can't send Mira the deck today."),
        (DECK, "Omar>I sent the deck."),
        (DECK, "Jo>Did you send the deck? / Yeah, no, not yet."),
        (DECK, "I'll send Omar the deck on Monday."),
        ("Hi. / Jo>I'll bake you a cake on Friday. / Oh, you don't have to.", "Hm."),
        (BIKE, "Thanks for offering to fix the bike."),
        (BIKE, "Tomas>Your bike, not a chance yet."),
        (BIKE, "Tomas>About the bike, my brother is back."),
        (f"{BIKE} / Thanks for the bike.", "Hm."),
        (f"{BIKE} / Tomas>One thing, I am away on Sunday.", "Hm."),
        (BIKE, "Tomas>I've done half of the bike."),
        ("I'll book the cinema tickets tonight.", "Booked the train tickets."),
        ("I'll send you the photo tonight.", "I'll bring the photo album on Friday."),
        ("I'll call Dad tomorrow.", "I tried to call Dad."),
        ("Hi. / Jo>I'll send the report on Friday. / Wen>Forget the picnic, it's off.", "Hm."),
    ],
)
def test_other_words_leave_it_as_it_is(read, promise, later):
    made, *rest = read(promise, later)
    assert made.promise not in [one.promise for one in rest]


def stored(state, said_at=MONDAY - timedelta(days=1)):
    return Promise.model_validate(
        {"id": "old", "segment": "s", "quote": DECK, "what": "send Mira the deck", "verb": "send"}
        | {"direction": "by_owner", "with": "Mira", "due": None, "all_day": False, "state": state}
        | {"urgency": 0, "overdue": False, "snoozed_until": None, "said_at": said_at}
        | {"source": "test", "scope": "private", "confidence": 0.9, "evidence": []}
        | {"changed_at": said_at, "rests_on": ["s"]}
    )


@pytest.mark.parametrize(("state", "is_same"), [("dismissed", True), ("kept", False)])
def test_a_dismissed_one_stays_so_and_a_kept_one_can_be_made_anew(read, state, is_same):
    [again] = read(DECK, known=[stored(state)])
    assert (again.promise == "old") == is_same


def test_words_said_before_a_promise_are_no_evidence_for_it(read):
    assert len(read("I sent Mira the deck.", known=[stored("open")])) == 1
    assert read("I sent Mira the deck.", known=[stored("open", MONDAY + timedelta(days=1))]) == []


@pytest.mark.parametrize(
    ("language", "text", "days"),
    [
        ("de", "Ich schicke dir den Vertrag am Freitag.", [6]),
        ("de", "So ist es eben.", []),
        ("ja", "明日資料を送ります。", [3]),
        ("es", "Te llamo mañana.", [3]),
        ("zzz", "I'll call Dad tomorrow.", []),
    ],
)
def test_in_another_language_a_coming_day_makes_a_candidate(read, language, text, days):
    found = read(text, language=language)
    assert [(one.what, one.confidence, day_of(one)) for one in found] == [
        ("", 0.3, day) for day in days
    ]


_PIECES = ["I'll", "I owe", "can you", "did you", "yes", "please", "will do", "send", "sent", "it"]
_PIECES += ["the deck", "Mira", "to", "by Friday", "let me", "thanks for", "no need", ",", ".", "?"]
_PIECES += ["\n", "  ", "-", '"', "'s", "will be ready", "🙂", "/", "/ Jo>", "/ >"]


@given(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=16).map(" ".join))
def test_broken_speech_trips_nothing(read, script):
    turns = [turn for turn in turns_of(script) if turn.text.strip()]
    found = read(turns, known=[stored("open")])
    assert all(one.what for one in found if isinstance(one, Promised))


def test_a_third_partys_thanks_for_another_such_thing_closes_nothing(read):
    budget = stored("open").model_copy(update={"what": "send Mira the revised budget document"})

    assert read("Omar>Thanks for the notes on the design doc.", known=[budget]) == []
