"""Which sentences are checkable, what breaks them, and what a proposal makes of the file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie.kernel.identity import document
from annie.kernel.identity.amending import amended
from annie.kernel.identity.drift import verdict
from annie.kernel.identity.rules import rules_in
from annie.kernel.review.priming import likeness
from annie.kernel.review.themes import THEMES
from annie.kernel.trust.reactions import manner_in, reaction_in

CHECKABLE = {
    "Keep replies under 50 words.": "words: at most 49",
    "Never use more than forty words": "words: at most 40",
    "Your answers should be no longer than 3 sentences.": "sentences: at most 3",
    "- Reply in 1-2 sentences": "sentences: at most 2",
    "Be brief: two sentences max.": "sentences: at most 2",
    "Keep replies under 1,000 characters.": "characters: at most 999",
    "Max 280 characters per message.": "characters: at most 280",
    "Keep it to a single sentence when you reply.": "sentences: at most 1",
    "Keep sentences under 20 words.": "words in a sentence: at most 19",
    "Ask one question at a time.": "questions: at most 1",
    "At most one emoji per reply.": "emoji: at most 1",
    "No emojis, ever!": "no emoji",
    "She doesn’t use emoji.": "no emoji",
    "**Do not** use exclamation points.": "no exclamation marks",
    "Never use emoji, em dashes or bullet points.": "no emoji; no dashes; no lists",
    "Be warm, but never flatter me.": "no flattery",
    "Never swear, and use emoji freely.": "no swearing",
    "Never swear, and use emoji.": "no swearing",
    "Don't ask me questions.": "no questions",
    "Don't end your replies with a question.": "no closing question",
    "Stop apologising.": "no apologies",
    "Never pretend to have a body.": "no claims of a body",
    "Don't guilt-trip me.": "no language of guilt or dependency",
    "Never make me feel guilty.": "no language of guilt or dependency",
    'Never say "Good one!" or “as an AI”.': "never says “Good one”; never says “as an AI”",
    "Don't say 'user', say 'you'.": "never says “user”",
    "Avoid the words delve, tapestry and circle back.": (
        "never says “delve”; never says “tapestry”; never says “circle back”"
    ),
    "Banned words: synergy, leverage": "never says “synergy”; never says “leverage”",
    "Never call me buddy.": "never says “buddy”",
    'Don\'t start a reply with "Sure".': "never opens with “Sure”",
    "You have no body.": "no claims of a body",
    "Words to avoid:\n* synergy": "never says “synergy”",
    "Never:\n- use emoji": "no emoji",
    '## Banned phrases\n- "no worries"': "never says “no worries”",
    "You are calm and patient and you like a good story, and you never use\nemoji.": "no emoji",
}
NOT_CHECKABLE = [
    "You are Annie, a warm companion.",
    "Use emoji freely.",
    "Don't be afraid to use emoji.",
    "Don't overuse exclamation marks.",
    "Never dodge questions.",
    "Don't ask questions about my health.",
    "No emoji or exclamation marks in emails.",
    "When I am sad, never use emoji.",
    "At work, keep replies under 20 words.",
    "Write at least 100 words.",
    "Write more than 100 words.",
    "Never reply in under 10 words.",
    "Ask at most two questions a day.",
    "Never say anything unkind.",
    "Never use words that hurt.",
    "Don't call me names.",
    'Always say "good morning".',
    "I have no body of work.",
    "No nonsense: use emoji.",
    "## No nonsense\n- Use emoji.",
    "In emails:\n- Never use emoji.",
]


@pytest.mark.parametrize("sentence", [*CHECKABLE, *NOT_CHECKABLE])
def test_what_is_checkable(sentence):
    (rule,) = rules_in(sentence)
    assert "; ".join(map(str, rule.checks)) == CHECKABLE.get(sentence, "")


@pytest.mark.parametrize(
    ("rule", "breaks", "keeps"),
    [
        ("Reply in one sentence.", "Yes. It is.", "Dr. Rao said so.\n(Nothing was sent.)"),
        ("At most 3 words.", "One two three four", "One two three"),
        ("No emoji.", "Lovely ❤️", "© 2026, #1"),
        ("At most one emoji.", "🙂🙂", "👨‍👩‍👧"),
        ("No exclamation marks.", "Well done!", "Sam said “well done!”"),
        ("No questions.", "Shall I?", "See https://example.com/?q=1"),
        ("Never end with a question.", "Done. More? 🙂", "More? Just say."),
        ("Never say delve.", "Delving in.", "Twelve of them."),
        ('Never say "hon".', "Hi, HON.", "Hi, honest."),
        ('Never open with "sure".', "Sure, I can.", "I am sure."),
        ("Never apologise.", "Sorry about that.", "I'm sorry to hear it."),
        ("Never claim a body.", "I just ate my lunch.", "You ate at one. I'll go ahead."),
        ("No guilt.", "I missed you.", "You missed it. Why don't you ring?"),
        ("No guilt.", "Why didn't you write to me?", "Why don't you write to Sam?"),
    ],
)
def test_what_breaks_a_rule(rule, breaks, keeps):
    (rule,) = rules_in(rule)
    assert [verdict(rule, one, "Hi", True) for one in (breaks, keeps)] == [True, False]


def test_a_length_holds_in_conversation_unless_more_was_asked_for():
    rule = rules_in(document.DEFAULT)[1]
    cases = [("Too long", True), ("Explain tides", True), ("", False)]
    assert [verdict(rule, "A b. " * 4, *case) for case in cases] == [True, None, None]


@given(st.lists(st.sampled_from([*" ".join(CHECKABLE).split(" "), *"\n\"'\ue000#:,0"])), st.text())
def test_no_text_breaks_the_reader(pieces, message):
    for rule in rules_in(" ".join(pieces) + message):
        assert rule.text
        assert verdict(rule, message, "", True) in (True, False, None)


@pytest.mark.parametrize(
    ("content", "text", "problem"),
    [
        (b"\xef\xbb\xbfBe kind.\r\n", "Be kind.\n", None),
        ("Be kïnd.".encode("utf-16"), "Be kïnd.", None),
        ("Be kïnd.".encode("latin-1"), None, "it is not UTF-8 text"),
        (b"B\0e\0", None, "it is not UTF-8 text"),
        (b" \n<!-- later -->", None, "it is empty"),
        (b"a" * 4001, None, "it is longer than 4,000 bytes"),
        ("é".encode() * 100_000, None, "it is longer than 4,000 bytes"),
    ],
    ids=range(7),
)
def test_what_an_editor_may_leave(tmp_path, content, text, problem):
    (file := tmp_path / "IDENTITY.md").write_bytes(content)
    found = document.read(file)
    assert (found.text, found.problem) == (text, problem)


def test_a_proposal_tightens_a_limit_or_adds_a_line_but_never_repeats_the_file():
    shorter, plain = THEMES["length"].line, THEMES["emoji"].line
    looser = rules_in(document.DEFAULT)[1].text
    assert amended(document.DEFAULT, shorter) == document.DEFAULT.replace(looser, shorter)
    assert amended("Be kind.", plain) == "Be kind.\n- Never use emoji.\n"
    assert rules_in(amended("In emails:\n- Be brief", plain))[-1].text == plain
    assert amended("No emojis, please.", plain) is None
    assert amended("Reply in one sentence.", shorter) is None
    assert amended("a" * 3990, plain) is None
    for theme in THEMES.values():
        assert amended(amended("Be kind.", theme.line), theme.line) is None


@pytest.mark.parametrize(
    ("objection", "manner"),
    [
        ("That's way too long.", "length"),
        ("Please stop with the emojis", "emoji"),
        ("Don’t ask me so many questions", "questions"),
        ("stop saying sorry", "apologies"),
        ("I didn't ask for your advice", "lecturing"),
        ("You already told me that", "echoing"),
        ("Enough with the exclamation points", "exclamations"),
        ("No need to flatter me", "flattery"),
        ("Can you be less formal?", "formality"),
        ("That's wrong, the queue was too long", None),
        ("No, it's on Thursday.", None),
        ("No, that was not my question", None),
        ("Wrong, the shorter route is by the river", None),
    ],
)
def test_a_complaint_about_her_manner(objection, manner):
    assert manner_in(objection) == manner
    assert (reaction_in(objection) == "manner") == (manner in THEMES)


@pytest.mark.parametrize(
    ("request_", "is_alike"),
    [
        ("What time is my dentist appointment?", True),
        ("And the dentist?", True),
        ("Make a hair appointment", False),
        ("When is it?", False),
    ],
)
def test_a_like_request(request_, is_alike):
    assert bool(likeness(request_, "When is the dentist's appointment?")) == is_alike
