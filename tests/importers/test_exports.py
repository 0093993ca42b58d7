"""The JSON exports. Every one here is invented."""

import json

import pytest

from annie.core.wire.heard import Heard
from annie.importers import decoding
from annie.importers.reading import Fault, LeftOut, Note, TooLarge, Unreadable, Unrecognised
from tests.support.reading import items, local, segments, spoken, texts


def message(id, sender, text, **fields):
    names = {1: "Noo", 2: "Ines"}
    return {
        "id": id,
        "type": "message",
        "date": "2023-08-15T09:00:00",
        "from": names[sender],
        "from_id": f"user{sender}",
        "text": text,
        **fields,
    }


def test_a_telegram_account_credits_its_owner_but_not_with_forwards():
    messages = [
        message(1, 1, ["I booked ", {"type": "bold", "text": "the ferry"}]),
        message(2, 1, "I am moving to Lisbon", forwarded_from="Omar"),
        message(3, 2, "", photo="photo.jpg"),
        message(4, 2, "Lost", date="someday"),
        message(5, 2, "Good", date="15.08.2023", date_unixtime="1692100800"),
    ]
    chats = [
        {"messages": [message(1, 2, "News")], "type": "public_channel", "id": 8},
        {"messages": messages, "type": "private_group", "id": 9},
    ]
    export = {
        "chats": {"list": chats},
        "left_chats": {"list": [{"id": 7, "messages": [message(1, 2, "Bye")]}]},
        "personal_information": {"user_id": 1},
    }

    assert [(s.speaker, s.text, s.is_owner, local(s)) for s in segments("result.json", export)] == [
        ("Noo", "I booked the ferry", True, "2023-08-15 09:00:00"),
        ("Omar", "I am moving to Lisbon", None, "2023-08-15 09:00:00"),
        ("Ines", "Good", None, "2023-08-15 17:30:00"),
        ("Ines", "Bye", None, "2023-08-15 09:00:00"),
    ]
    assert "Message 4 of chat 9: date" in items("result.json", export, Fault)[0].text


def test_in_one_telegram_chat_the_owner_is_the_one_it_is_not_named_after():
    chat = {"type": "personal_chat", "id": 2, "messages": [message(1, 1, "A"), message(2, 2, "B")]}

    assert [segment.is_owner for segment in segments("result.json", chat)] == [True, None]
    unnamed = {"type": "personal_chat", "messages": [message(2, 2, "B")]}
    assert segments("result.json", unnamed)[0].is_owner is None


def node(id, parent, role, *parts):
    content = {"content_type": "text", "parts": parts}
    said = {"id": id, "author": {"role": role}, "create_time": 1692100800.5, "content": content}
    return {id: {"parent": parent, "message": said}}


def test_of_chatgpt_only_the_owners_final_words_are_kept():
    mapping = (
        {"root": {"parent": None, "message": None}}
        | node("a", "root", "user", "I am 34")
        | node("b", "root", "user", {"asset_pointer": "picture"}, "I am 43")
        | node("c", "b", "assistant", "You could go vegan")
        | node("d", "c", "user", {"content_type": "audio_transcription", "text": "No thanks"})
    )
    mapping["d"]["message"]["create_time"] = None
    export = [{"id": "c1", "create_time": 1692100000, "mapping": mapping, "current_node": "d"}]

    assert spoken("c.json", export) == [("Noor Haddad", "I am 43"), ("Noor Haddad", "No thanks")]
    assert {(s.is_owner, local(s)) for s in segments("c.json", export)} == {
        (True, "2023-08-15 17:30:00")
    }
    assert items("c.json", export, LeftOut) == [
        LeftOut("prompts on branches that you left"),
        LeftOut("replies by ChatGPT"),
    ]


def test_an_omi_account_names_its_people_and_leaves_out_what_was_discarded():
    turns = [{"text": "Gate code changed", "person_id": "p1", "start": 60, "end": 62}]
    kept = {"id": "c1", "started_at": "2026-01-10T10:00:00Z", "transcript_segments": turns}
    conversations = [kept, kept | {"discarded": True}, kept | {"started_at": None}]
    export = {"conversations": conversations, "people": [{"id": "p1", "name": "Ines"}]}

    heard, discarded, undated = items("omi.json", export)

    assert [(turn.speaker, local(turn)) for turn in heard.turns] == [
        ("Ines", "2026-01-10 15:31:00")
    ]
    assert discarded == LeftOut("discarded conversations")
    assert "Conversation 3" in undated.text
    assert items("one.json", kept, Heard) == items("list.json", [kept], Heard) != []


def test_json_lines_keep_what_they_say_and_a_bad_line_is_named():
    rows = [
        {"id": 7, "text": "Hello", "speaker": "noor haddad", "said_at": "2024-05-01T10:00"},
        {"text": "Hi", "origin": "family"},
    ]
    content = "\n\n".join([json.dumps(rows[0]), "{oops", '{"speaker": "A"}', json.dumps(rows[1])])

    first, second = segments("s.jsonl", content)

    assert (first.id, first.is_owner, local(first)) == ("7", True, "2024-05-01 10:00:00")
    assert (second.origin, local(second)) == ("family", "2025-06-01 10:00:00")
    assert [fault.text[:12] for fault in items("s.jsonl", content, Fault)] == [
        "Line 3 is no",
        "Line 5: text",
    ]
    assert segments("s.jsonl", rows) == segments("s.json", rows) == [first, second]


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        ('{"chats": {"list": [{"id": 1, "messages": [', Unreadable, "cut short"),
        ("[" + "1,\n" * 2000 + "]", Unreadable, "between lines 1,366 and 2,001"),
        ("[" * 100_000, TooLarge, "nested too deeply"),
        ('["' + "a" * 30_000, TooLarge, "a value of more than"),
        ('{"colour": "blue"}', Unrecognised, "no Telegram, ChatGPT or Omi"),
    ],
    ids=["cut", "broken", "deep", "long", "other"],
)
def test_json_that_cannot_be_read_is_refused_with_its_cause(content, error, cause, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_JSON_VALUE", 20_000)
    with pytest.raises(error, match=cause):
        texts("result.json", content)


def test_half_an_emoji_and_a_huge_number_cost_nothing():
    chat = {"id": 2, "messages": [message(1, 2, "Cut short \ud83d", file_id=10**30)]}

    assert texts("result.json", chat)[0].startswith("Cut short")


def test_json_lines_may_be_named_json():
    content = '{"text": "One", "said_at": "2024-05-01"}\n{"text": "Two"}\n'

    assert texts("s.json", content) == texts("s.json", content, format="jsonl") == ["One", "Two"]


def test_fields_that_a_segment_lacks_are_named():
    row = {"text": "Hi", "author": "Ines", "timestamp": "2024-05-01"}

    assert "ignored: author, timestamp" in items("s.jsonl", row, Note)[0].text
