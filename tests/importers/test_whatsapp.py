"""Every chat here is invented."""

import unicodedata

import pytest

from annie.importers.reading import Fault, Note, Unreadable
from tests.support.reading import items, local, segments, spoken, texts

CHAT = """\
14/08/2023, 09:05 - Messages and calls are end-to-end encrypted.
14/08/2023, 09:05 - Inês: The café opens at nine.
Bring a coat: it's cold.
14/08/2023, 09:06 - Noor Haddad: ok
14/08/2023, 09:06 - Noor Haddad: ok
"""


@pytest.mark.parametrize(
    "stamp",
    [
        "8/15/23, 9:05\u202fPM - ",
        "[8/15/23, 9:05:00 pm] ",
        "\u200e[15.08.23, 21:05:00] ",
        "15.08.23, 9:05 nachm. - ",
        "15.08.23, 9:05 abends - ",
        "15/8/23 9:05 p.\xa0m. - ",
        "15-08-2023 21:05 - ",
        "2023-08-15, 21 h 05 - ",
        "15.8.2023 klo 21.05 - ",
        "15. 8. 2023. 21:05 - ",
        "15.08.23 г., 21:05 ч. - ",
        "2023. 8. 15. 오후 9:05 - ",
        "[2023/8/15 晚上9:05:00] ",
        "2023/08/15 午後9:05 - ",
        "15/8/23, रात 9:05 - ",
        "15.08.2023 ÖS 9:05 - ",
        "١٥\u200f/٨\u200f/٢٠٢٣، ٩:٠٥ م - ",
        "۱۴۰۲/۵/۲۴،\u200f ۲۱:۰۵ - ",
        "[15/8/66 21:05:00] ",
        "15/8/2566 21:05 น. - ",
        "[21:05, 15/08/2023] ",
        "21:05, 15/08/2023 - ",
        "15/08/2023, 21:05 – ",
    ],
)
def test_each_locale_gives_the_same_message(stamp):
    (segment,) = segments("chat.txt", f"{stamp}Ines: See you at 10:30 - or later")

    assert (local(segment), segment.speaker) == ("2023-08-15 21:05:00", "Ines")
    assert [segment] == segments("a.txt", "15/08/2023, 21:05 - Ines: See you at 10:30 - or later")


@pytest.mark.parametrize(
    ("time", "hour"),
    [("12:10 AM", 0), ("12:10 PM", 12), ("凌晨12:10", 0), ("中午12:10", 12), ("2:10 nachts", 2)],
)
def test_the_ends_of_a_twelve_hour_clock(time, hour):
    assert local(segments("c.txt", f"2023/8/15 {time} - Ines: Hi")[0])[11:13] == f"{hour:02}"


def days(*dates, **options):
    chat = "".join(f"{date}, 09:00 - Ines: Hello\n" for date in dates)
    return [local(segment)[:10] for segment in segments("chat.txt", chat, **options)]


def test_a_late_date_decides_the_order_of_the_early_ones():
    assert days(*["03/04/2023"] * 300, "03/25/2023")[0] == "2023-03-04"


def test_dates_run_forwards_and_not_into_the_future():
    assert days("05/03/2023", "01/04/2023") == ["2023-03-05", "2023-04-01"]
    assert days("01/11/2026") == ["2026-01-11"]


def test_an_order_that_cannot_be_told_is_asked_for():
    with pytest.raises(Unreadable, match=r"Line 2: 03/04/2023 .* --date-order dmy"):
        days("03/03/2023", "03/04/2023")
    assert days("03/04/2023", date_order="mdy") == ["2023-03-04"]
    assert days("13/04/2023", date_order="mdy") == ["2023-04-13"]


def test_a_short_year_comes_last_unless_the_owner_says_otherwise():
    assert "--date-order ymd" in items("c.txt", "23/08/15 09:00 - Ines: Hi", Note)[0].text
    assert days("23/08/15", date_order="ymd") == ["2023-08-15"]


def test_unknown_halves_of_the_day_are_not_taken_for_mornings():
    with pytest.raises(Unreadable, match="24-hour"):
        texts("c.txt", "15/08/2023, 9:00 qx - Ines: Hi\n15/08/2023, 3:00 qz - Ines: Bye")


def test_a_day_that_does_not_exist_costs_one_message():
    chat = CHAT + "31/09/2023, 09:00 - Inês: Lost\n"

    assert "Line 6" in items("chat.txt", chat, Fault)[0].text
    assert len(texts("chat.txt", chat)) == 3


def test_what_the_app_wrote_is_left_out():
    chat = """\
[15.08.23, 09:00:00] Trip: \u200eNachrichten sind Ende-zu-Ende-verschlüsselt.
\u200e[15.08.23, 09:00:01] Ines: \u200eBild weggelassen
\u200e[15.08.23, 09:00:02] Ines: Our view \u200e<Anhang: 00000012-PHOTO.jpg>
[15.08.23, 09:00:03] ~\u202fOmar: At ten \u200e<Diese Nachricht wurde bearbeitet.>
15/08/2023, 09:01 - Ines changed the subject to "Trip: June"
15/08/2023, 09:01 - Ines: <Multimedia omitido>
15/08/2023, 09:01 - Ines: IMG-20230815-WA0000.jpg (tiedosto liitetty)
The harbour
15/08/2023, 09:01 - Ines: This message was deleted
15/08/2023, 09:01 - Jo "Bear" Li: At noon <This message was edited>
"""
    assert spoken("_chat.txt", chat.replace(" ", "\xa0")) == spoken("_chat.txt", chat)
    assert spoken("_chat.txt", chat) == [
        ("Ines", "Our view"),
        ("Omar", "At ten"),
        ("Ines", "The harbour"),
        ('Jo "Bear" Li', "At noon"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CHAT.encode("utf-8-sig"),
        CHAT.encode("utf-16"),
        CHAT.replace("\n", " \r\n"),
        CHAT.replace("\n", "\r"),
        CHAT.replace(" ", "\xa0"),
        unicodedata.normalize("NFD", CHAT),
        f"Our chat\n\n{CHAT}\n\n",
    ],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    assert segments("CHAT.TXT", saved) == segments("chat.txt", CHAT)


def test_an_old_encoding_is_asked_for():
    with pytest.raises(Unreadable, match="--encoding"):
        texts("chat.txt", CHAT.encode("cp1252"))
    assert texts("chat.txt", CHAT.encode("cp1252"), encoding="latin1") == texts("chat.txt", CHAT)


def test_a_repeated_message_is_kept_and_a_later_export_names_it_the_same():
    first = segments("chat.txt", CHAT)
    later = segments("other name.txt", CHAT + "14/08/2023, 18:00 - Inês: Home now\n")

    assert len({segment.id for segment in first}) == 3
    assert later[:3] == first
    assert later[3].conversation != later[2].conversation == later[0].conversation


def test_the_owner_is_known_by_name_by_option_or_as_the_other_of_two():
    def credited(name, chat, **options):
        return {s.speaker for s in segments(name, chat, **options) if s.is_owner}

    nicknamed = CHAT.replace("Noor Haddad", "Noo 🌙")
    assert credited("chat.txt", CHAT) == {"Noor Haddad"}
    assert credited("chat.txt", nicknamed) == set()
    assert "--me" in items("chat.txt", nicknamed, Note)[0].text
    assert credited("chat.txt", nicknamed, me=["noo 🌙"]) == {"Noo 🌙"}
    assert credited("WhatsApp Chat - Inês (1).zip/_chat.txt", nicknamed) == {"Noo 🌙"}


def test_a_diary_with_dated_lines_is_not_a_chat():
    diary = "14/08/2023, 09:05 - Went for a run\n15/08/2023, 09:05 - Stayed in"

    assert spoken("diary.txt", diary) == [(None, diary)]


def test_a_timetable_in_a_message_stays_in_it():
    plan = "Plan\n20.09.2023 10:00 - 12:00 dentist\n21/09/2023 09:00 - ferry\nBring a coat"

    assert texts("chat.txt", f"{CHAT}14/08/2023, 09:07 - Inês: {plan}")[-1] == plan


def test_an_export_in_an_unknown_style_is_not_taken_for_a_document():
    with pytest.raises(Unreadable, match="--format text"):
        texts("WhatsApp Chat with Ines.txt", "Aug 15, 9:05 PM - Ines: Hi")


def test_a_diary_in_a_folder_of_chats_is_not_a_chat():
    assert texts("WhatsApp/diary.txt", "14/08/2023, 09:05 - Went for a run") != []
