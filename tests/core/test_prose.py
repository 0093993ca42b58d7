"""The check of generated text. All sentences are invented."""

import pytest

from annie.core.prose import faults_in

SOURCES = [
    "Zoë Marsh",
    "The choir sings on Friday at half past seven, and twenty-four of us are going.",
    "The hall opened on 3 May 1921 with 1,200 seats. We meet at five.",
    "She called it a vibrant place.",
]


@pytest.mark.parametrize(
    "text",
    [
        "Zoe's choir sings on Friday at 7:30 pm.",
        "Rehearsals may be long. There are 24 of you, and you meet at 5 pm.",
        "The hall opened on May 3rd, 1921, with 1200 seats.",
        "At first it was to open on the third, in its 24th year.",
        "It has been a vibrant place since May.",
        "Dear Zoë,\nOne of you said: “Singing helps.” I'm sure it does.",
        "",
    ],
)
def test_text_that_rests_on_its_sources_passes(text: str) -> None:
    assert faults_in(text, SOURCES) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("You sang with Harriet.", "unsourced_name"),
        ("Harriet said that the choir sings.", "unsourced_name"),
        ("Harriet's choir sings.", "unsourced_name"),
        ("Harriet and Zoë sang.", "unsourced_name"),
        ("The choir sings on Saturdays.", "unsourced_weekday"),
        ("The hall opened on the fifth of May.", "unsourced_date"),
        ("The hall opened in June.", "unsourced_date"),
        ("The choir sings tomorrow.", "unsourced_date"),
        ("The choir sings at 8 pm.", "unsourced_time"),
        ("The choir sings at quarter to seven.", "unsourced_time"),
        ("The hall opened in 1922.", "unsourced_number"),
        ("Forty of you are going.", "unsourced_number"),
        ("The hall opened on the ninth.", "unsourced_number"),
        ("The choir sings on the twenty-fourth.", "unsourced_number"),
        ("Sure! The choir sings.", "assistant_talk"),
        ("Here’s a short letter about the choir.", "assistant_talk"),
        ("The choir is a rich tapestry.", "inflated_word"),
        ("Overall, the choir sings.", "signposting"),
        ("The hall is a gentle reminder that things last.", "moral"),
        ("It isn't just a hall, it's a home.", "false_contrast"),
        ("With love, [your name]", "markup"),
    ],
)
def test_each_kind_of_fault_is_named_without_its_words(text: str, fault: str) -> None:
    assert faults_in(text, SOURCES) == [fault]
