"""Her thoughts in a conversation, and chosen silence. All words here are invented."""

from datetime import timedelta

import pytest

from annie.kernel.intents.registry import Intent, recognise
from annie.kernel.thoughts.intents import PHRASES
from annie.kernel.thoughts.silence import HerTurn, easy_closing, ground_for
from tests.support.chats import all_sent, say, unprompted
from tests.support.telegram_server import BOT, OWNER

TOPICS = {
    "What's on your mind?": "",
    "Annie, what is on your mind today?": "",
    "what’s been on your mind lately, Annie": "",
    "Anything on your mind?": "",
    "What have you been thinking about?": "",
    "What were you thinking about while I was away?": "",
    "Could you tell me what you've been thinking about?": "",
    "A penny for your thoughts": "",
    "What have you been thinking about my sister's wedding?": "my sister's wedding",
    "Have you been thinking about Ines lately?": "ines",
    "What's on my mind?": None,
    "What's on your list?": None,
    "What have I been thinking about?": None,
    "What do you think about Lisbon?": None,
    "What are your thoughts on renting?": None,
    "What was Ines thinking about?": None,
    "What were you thinking?!": None,
    "I've been thinking about the move.": None,
}
CLOSINGS = {
    "thanks": ["ok thanks", "Thank you so much, Annie!", "great, thx", "🙏🏽", "Cheers :)"],
    "farewell": ["night", "Good night!", "ok thanks, bye", "see you tomorrow 👋", "that's all"],
    "nod": ["👍", "👍🏿👍🏿", "Ok.", "got it", "ok then", "Sounds good"],
    None: [
        *("ok?", "thanks?!", "👎", "ok :(", "yes", "no thanks", "Annie", "hello", "good morning"),
        *("thanks, and remind me at 5", "ok send it", "last night", "night shift", "thanks 😢"),
        *("ok but why", "thanks for nothing", "bye forever", "", "…", "ok " * 1000, "ok 5"),
        *("ok...", "Oh great", "thanks anyway", "Goodbye, Annie."),
    ],
}


def test_asking_what_is_on_her_mind():
    def topic(message):
        found = recognise([Intent("thoughts", PHRASES, None)], message)
        return next((said.get("topic", "") for _, said in found), None)

    assert {message: topic(message) for message in TOPICS} == TOPICS


def test_a_closing_tells_and_asks_nothing():
    expected = {message: kind for kind, messages in CLOSINGS.items() for message in messages}
    assert {message: easy_closing(message) for message in expected} == expected


@pytest.mark.parametrize(
    ("closing", "text", "minutes", "ground"),
    [
        ("thanks", "It is under the flowerpot.", 1, "ended"),
        ("nod", "Ines, today at 09:00: “Is the key under the pot? It is.”", 300, "ended"),
        ("thanks", "See https://example.com/?page=2", 1, "ended"),
        ("nod", "Ines, at 09:00: “Do.” Right? It is “done” now.", 1, "question_pending"),
        ("farewell", "Done.", 29, "ended"),
        ("farewell", "Done.", 31, "no_conversation"),
        ("nod", "How did the interview go? No rush.", 1, "question_pending"),
        ("nod", "This can't be undone. Say “yes” to go ahead.", 1, "question_pending"),
        ("thanks", "I can draft it, if you like.", 1, "question_pending"),
        ("thanks", "Let me know which day suits.", 1, "question_pending"),
    ],
)
def test_she_is_silent_only_when_nothing_is_pending(closing, text, minutes, ground):
    turn = HerTurn(text, timedelta(minutes=minutes))
    assert ground_for(closing, [turn], awaits_approval=False) == ground
    assert ground_for(closing, [turn], awaits_approval=True) != "ended"
    assert ground_for(closing, [HerTurn(text, turn.age, has_buttons=True)], False) != "ended"
    assert ground_for(closing, [], awaits_approval=False) == "no_conversation"


async def test_she_lets_a_conversation_end(world, telegram):
    world.configure(inner_life=True, telegram_owner=OWNER)
    await world.start("context", "kernel", "telegram")
    assert await say(telegram, "thanks") == "You're welcome."  # Nothing had been said to end.
    assert "Noted" in await say(telegram, "The spare key is under the blue flowerpot.")
    for closing in ("ok thanks", "👍", "night"):
        telegram.receive(closing)
    await all_sent(world, telegram)
    assert len(telegram.sent) == 2
    assert await world.texts() == ["The spare key is under the blue flowerpot."]
    events = await world.decisions("silence_considered", 4)
    assert [event["decision"] for event in events] == ["replied", *["silent"] * 3]
    turns = await world.listed("turns")
    assert [turn["met_with_silence"] for turn in turns[:4]] == [True, True, True, False]

    asked = {"may_be_silent": True, "request_id": "r1"}
    first, again = await world.chat("cheers", **asked), await world.chat("cheers", **asked)
    assert (first["silent"], first["reply"], again) == (True, "", first)
    for unaware in ({}, {"channel": "telegram"}, {"origin": "family", "may_be_silent": True}):
        assert (await world.chat("cheers", **unaware))["reply"] == "You're welcome."

    assert "Say “yes”" in await say(telegram, "forget the spare key")
    assert await say(telegram, "thanks") == "You're welcome."
    await unprompted(world, {"text": "Good morning.", "buttons": [{"label": "A", "says": "a"}]})
    await all_sent(world, telegram)
    assert await say(telegram, "thanks") == "You're welcome."

    origin = {"type": "user", "date": 1, "sender_user": BOT}
    assert "my own words" in await say(telegram, "You like jazz.", forward_origin=origin)
    assert len(await world.texts()) == 1

    world.configure(inner_life=False)
    await world.restart("kernel")
    assert await say(telegram, "ok thanks") == "You're welcome."
