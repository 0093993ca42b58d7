"""All names and claims here are invented."""

from datetime import timedelta

import pytest

from annie.context.graph.directory import Directory
from annie.context.graph.facts import sentence
from annie.context.graph.history import Said, spells_of
from annie.context.graph.statements import Statement, statements_in
from tests.support.world import MONDAY_MORNING


@pytest.mark.parametrize(
    ("known", "said", "is_one"),
    [
        ("Mira Shah", "Mira", True),
        ("Mira Shah", "Meera Shah", True),
        ("Mira Shah", "Mara Shah", False),
        ("Mira Shah", "Mira Patel", False),
        ("Mira Shah", "Shah", False),
        ("Mira Anne Shah", "Mira Shah", True),
        ("Dr Lena Voss", "Doctor Voss", True),
        ("Lena Voss", "Mr Voss", False),
        ("Mrs Voss", "Mr Voss", False),
        ("Lena Voss", "Aunty Lena", True),
        ("José", "Jose", True),
        ("Karthik", "Cartick", True),
        ("Sarah", "Sara", True),
        ("Daniel", "Daniela", False),
        ("Mario", "Maria", False),
        ("Francis", "Frances", False),
        ("Tim", "Tom", False),
        ("Sam", "Sham", False),
        ("田中", "田", False),
    ],
)
def test_a_name_is_merged_only_beyond_doubt(known, said, is_one):
    directory = Directory([], "you")
    directory.add("known", known, "person", "heard")

    assert bool(directory.anything_called(said)) == is_one


def said(number, line):
    """Such as "ivo works_at acme": `?` is doubtful, `!` the owner's word, and `-` an ending."""
    subject, relation, value = line.strip("?!-").split(" ", 2)
    at = MONDAY_MORNING + timedelta(days=number)
    return Said(
        *(subject, relation, value, value if relation == "spouse" else None, "-" in line, None),
        *(0.4 if "?" in line else 0.8, at, str(number), [], line, "Ivo", False),
        *("owner" if "!" in line else "overheard", "api", at, False),
    )


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        (["a job cook", "a job cook"], ["current 2"]),
        (["a job cook", "a job vet", "a job cook"], ["outdated 1", "outdated 1", "current 1"]),
        (["a job cook", "b job vet", "a likes vets"], ["current 1"] * 3),
        (["a likes figs", "a likes plums", "a likes fig"], ["current 2", "current 1"]),
        (["a likes figs", "a dislikes figs"], ["outdated 1", "current 1"]),
        (["a prefers black tea", "a prefers my tea black"], ["current 2"]),
        (["a birthday 3 May", "a birthday May 3rd"], ["current 2"]),
        (["a birthday 3/5", "a birthday 5/3"], ["outdated 1", "current 1"]),
        (["a job cook", "a job vet?"], ["current 1", "note 1"]),
        (["a job cook", "a job vet?", "a job vet?"], ["outdated 1", "current 2"]),
        (["a job cook", "a job cook-"], ["outdated 1"]),
        (["a job cook", "a job cook-?"], ["current 1"]),
        (["a job cook", "a job vet-"], ["current 1", "outdated 1"]),
        (["a job cook", "a job -"], ["outdated 1"]),
        (["a job cook!", "a job vet", "a job cook-"], ["current 1", "overruled 1"]),
        (["a job cook!", "a job vet", "a job vet!"], ["outdated 1", "current 2"]),
        (["a job cook", "a job cook-!", "a job cook"], ["outdated 1", "overruled 1"]),
        (["a spouse b", "b spouse a"], ["current 2"]),
        (["a spouse b", "c spouse a"], ["outdated 1", "current 1"]),
    ],
)
def test_claims_add_up_to_facts(claims, expected):
    spells = spells_of([said(number, line) for number, line in enumerate(claims)])

    assert [f"{spell.state} {len(spell.sources)}" for spell in spells] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("works at: Birch", [("works_at", "Birch")]),
        ("- **Employer**: [[Birch, Ltd]]", [("works_at", "Birch, Ltd")]),
        ("Wife:: [[Ada Lind|Ada]]", [("spouse", "Ada")]),
        ("children: Ada and Ben (6, nearly 7)", [("child", "Ada"), ("child", "Ben (6, nearly 7)")]),
        ("Likes：fish and chips; figs.", [("likes", "fish and chips"), ("likes", "figs")]),
        ("no longer works at: Acme", [("works_at", "Acme", True)]),
        ("Rule of thumb: ring first", [("note", "Rule of thumb: ring first")]),
        ("Met at 10:30", [("note", "Met at 10:30")]),
        ("works at:", [("note", "works at:")]),
    ],
)
def test_a_written_line_is_read(line, expected):
    assert statements_in(line) == [Statement(*one) for one in expected]


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        (("works_at", "you", "Acme"), "you work at Acme"),
        (("sister", "you", "Ada"), "Ada is your sister"),
        (("sister", "Ada", "you"), "you are Ada's sister"),
        (("colleague", "you", "{Ivo}"), "{Ivo} is a colleague of yours"),
        (("avoids", "you", "milk"), "you do not take milk"),
    ],
)
def test_the_owner_is_spoken_to(fact, expected):
    assert sentence(*fact) == expected
