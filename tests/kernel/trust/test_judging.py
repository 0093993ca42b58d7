"""The rules of trust, as pure functions. All words and people are invented."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from annie.core.mail.letters import Person
from annie.core.mail.outgoing import Addressee
from annie.core.wire.trust import Signal
from annie.kernel.intents.registry import recognise
from annie.kernel.mail.replies.letter import Letter
from annie.kernel.mail.replies.routine.stopping import Stopping, doubts
from annie.kernel.mail.replies.routine.terms import covers, is_ordered
from annie.kernel.queue.job import Job
from annie.kernel.trust.apologies import apology_intents
from annie.kernel.trust.intents import TrustIntents
from annie.kernel.trust.kinds import KINDS
from annie.kernel.trust.lowerings import mistakes_in
from annie.kernel.trust.ratings import ratings_of
from annie.kernel.trust.reactions import reaction_in
from annie.kernel.trust.readiness import track_record
from annie.kernel.trust.sources.chats import Subject, judged
from tests.support.world import MONDAY_MORNING as NOW

REACTIONS = {
    "wrong": [
        "That's wrong.",
        "No, that’s not right, it's on Friday",
        "thanks, but that is incorrect",
        "You made that up",
        "I never said that!",
        "no that's wrong it's on friday",
        "You've got the date wrong",
    ],
    "unwanted": [
        "I didn't ask you to delete it",
        "You shouldn't have sent that.",
        "who told you to",
    ],
    "unwelcome": ["Please don't bring that up again", "I'd rather not talk about it"],
    "repeated": ["I already told you, it's Ines", "you forgot to remind me", "You keep forgetting"],
    "private": ["That was private!", "you shouldn't have told Ines that"],
    "manner": ["Too long.", "stop apologising", "You already told me", "Don't lecture me"],
    "hush": ["quiet", "Quiet for 2 hours", "leave me alone"],
    "right": ["Yes, that's right", "spot on"],
    "thanks": ["Thanks!", "thank you so much, Annie", "ok, that helped"],
    None: [
        "It's wrong to lie",
        "What's wrong?",
        "That's right?",
        "Sam said Friday, that's wrong",
        "No thanks",
        "no, thank you",
        "Thanks to the rain we stayed in",
        "Quiet day today",
        "I told Sam already",
        "The wrong parcel came",
        "quiet off",
        "I didn't ask you to explain",
        "That's so wrong",
        "That's creepy, who was he?",
        "Don't mention it",
        "Don't do that again, I told the dog",
        "That's wrong, my mistake",
        "That's the wrong one, I gave you the wrong name",
        "No more questions",
        "",
    ],
}
PHRASES = {
    "trust_profile": ["How much can I trust you?", "can I rely on you", "Show your track record"],
    "trust_powers": ["What can you do without asking?"],
    "trust_lift": ["Restore your autonomy with notes", "you can have your autonomy back"],
    "offer_trial": ["start trial 3f9a12", "Keep the trial", "end routine replies"],
    "draft_stop": ["Stop!", "wait, don't send it", "cancel the reply to Priya", "hang on"],
    "offer_apology_wrong": ["No, that's wrong"],
    None: [
        "Can I trust the plumber?",
        "How much can I trust Sam",
        "The trial starts on Monday",
        "cancel the Netflix trial",
        "stop the briefing",
        "restore my notes",
        "I already told you it is in the shed",
    ],
}


def signal(kind, domain="chat", days_ago=0, edited=None):
    its = KINDS[kind]
    return Signal(
        **{"id": "", "kind": kind, "label": "", "domain": domain, "edited": edited},
        **{"is_good": its.worth > 0, "weight": abs(its.worth), "dimension": its.dimension},
        **dict.fromkeys(("task_id", "message_id", "reaction_id")),
        at=NOW - timedelta(days=days_ago),
    )


def test_reactions_are_read_and_near_misses_are_not():
    expected = {said: reaction for reaction, its in REACTIONS.items() for said in its}
    assert {said: reaction_in(said) for said in expected} == expected


def test_each_phrase_reaches_its_intent():
    parts = SimpleNamespace(settings=SimpleNamespace(inner_life=True, has_model=False))
    intents = [*TrustIntents(parts, None).intents(), *apology_intents(parts)]
    intents.append(Stopping(None, None).order())
    expected = {said: name for name, its in PHRASES.items() for said in its}
    found = {said: next((i.name for i, _ in recognise(intents, said)), None) for said in expected}
    assert found == expected


def test_a_doubt_is_heard_in_how_an_answer_opens():
    assert all(map(doubts, ["Nooo", "undo that", "oops, wrong day", "I changed my mind"]))
    assert not any(map(doubts, ["Thanks", "No problem", "What's on today?", "Note this down"]))


@pytest.mark.parametrize(
    ("reaction", "minutes", "subject", "verdict"),
    [
        ("wrong", 1, {"recalls": True, "by_model": True}, ("answer_wrong", "answers")),
        ("wrong", 1, {"recalls": True}, ("answer_wrong", "memory")),
        ("wrong", 600, {}, None),
        ("hush", 5, {"is_unprompted": True}, None),
        ("wrong", 5, {"is_unprompted": True}, ("answer_wrong", "chat")),
        ("hush", 5, {"is_chosen": True}, ("hushed", "messages")),
        ("hush", 60, {"is_chosen": True}, None),
        ("hush", 1, {}, None),
        ("thanks", 1, {"is_command": True}, None),
        ("unwanted", 1, {"acted_in": "notes"}, ("action_unwanted", "notes")),
        ("unwanted", 1, {"recalls": True, "by_model": True}, ("action_unwanted", "chat")),
    ],
)
def test_a_reaction_is_pinned_on_what_came_before(reaction, minutes, subject, verdict):
    assert judged(reaction, Subject(timedelta(minutes=minutes), **subject)) == verdict


def test_a_score_needs_five_signals_and_a_trend_five_on_each_side():
    def accuracy(*signals):
        rating = ratings_of(signals, NOW)[0]
        return rating.score, rating.trend, rating.count

    good, bad = signal("answer_thanked"), signal("answer_wrong")
    earlier = [signal("answer_thanked", days_ago=20)] * 5
    assert accuracy() == (None, None, 0)
    assert accuracy(*[good] * 4, signal("task_done")) == (None, None, 4)
    assert accuracy(*[good] * 6, bad) == (0.75, None, 7)
    assert accuracy(*earlier, *[good] * 4, bad) == (0.82, "falling", 10)
    assert accuracy(*earlier, *[good] * 5) == (1, "steady", 10)


def test_a_mistake_is_one_grave_fault_or_three_slips_in_a_domain():
    def lowered(*signals, **judged_to):
        return [one.domain for one in mistakes_in(signals, judged_to, NOW)]

    wrong = signal("answer_wrong", "answers")
    assert lowered(wrong, wrong, signal("answer_wrong", "notes")) == []
    assert lowered(signal("answer_wrong", "answers", 8), wrong, wrong) == []
    assert lowered(wrong, wrong, wrong) == ["answers"]
    assert lowered(wrong, wrong, wrong, answers=NOW) == []
    assert lowered(signal("action_unwanted", "notes")) == ["notes"]
    assert lowered(signal("action_unwanted", "notes", 3), signal("action_unwanted", "chat")) == []
    assert lowered(*[signal("approval_denied", "notes"), signal("task_failed", "tasks")] * 9) == []
    assert lowered(*[signal("reply_stopped", "mail")] * 9) == []


def test_a_step_up_takes_twenty_drafts_four_in_five_sent_and_shrinking_edits():
    def earns(edits, refused):
        sent = [signal("draft_sent", edited=share) for share in edits]
        return not track_record([*[signal("draft_refused")] * refused, *sent]).shortfall

    shrinking = [0.3] * 8 + [0.1] * 8
    assert earns(shrinking, 4) and earns([0] * 20, 0) and earns([0] * 30, 50)
    assert not (earns(shrinking, 3) or earns(shrinking, 5))
    assert not (earns(shrinking[::-1], 4) or earns([0.2] * 20, 0))


def test_the_standing_approval_covers_only_a_short_reply_to_its_own_people():
    priya, sam = Addressee("priya@example.org"), Addressee("sam@example.org")
    trial = SimpleNamespace(account="work", recipients=[priya.address])
    mail = {"box": "inbox", "is_forged": False, "sender": Person(address=priya.address)}
    letter = Letter(account="work", sender=sam, to=(priya,), subject="Re: Lunch", body="Yes.")

    assert covers(trial, letter, SimpleNamespace(**mail))
    for change in (
        *({"account": "home"}, {"to": (sam,)}, {"cc": (sam,)}, {"bcc": (sam,)}),
        *({"came_from": sam.address}, {"body": ""}, {"body": "Yes. " * 90}),
        *({"body": "See example.net/a"}, {"body": "Ask sam@example.org"}),
    ):
        assert not covers(trial, replace(letter, **change), SimpleNamespace(**mail)), change
    for change in ({"is_forged": True}, {"box": "sent"}, {"sender": Person(address=sam.address)}):
        assert not covers(trial, letter, SimpleNamespace(**mail | change)), change

    job = Job("", "", "", "REALTIME", "request", "telegram", "owner", "", NOW, NOW, NOW, None)
    assert is_ordered("Reply to Priya: yes", job)
    assert is_ordered("Please write back to Priya: I can't make it, let me know, and send it", job)
    for said in (
        *("Draft a reply to Priya saying yes", "Write a reply to Priya saying yes"),
        *("Tell her she is wrong", "Answer this: what is 2+2"),
    ):
        assert not is_ordered(said, job), said
    for aside in (
        *("but don't send it", "but check with me first", "but hold off", "without sending it"),
        *("send it tomorrow", "wait for my OK", "and remind me to pack", "actually never mind"),
    ):
        assert not is_ordered(f"Reply to Priya and say yes, {aside}", job), aside
    for change in (
        *({"channel": "talk"}, {"channel": "pendant"}, {"channel": "mcp"}),
        *({"origin": "family"}, {"priority": "NORMAL"}),
    ):
        assert not is_ordered("Reply to Priya: yes", replace(job, **change)), change
