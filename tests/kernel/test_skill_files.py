"""All skills here are invented."""

import codecs
import os

import pytest

from annie.core.errors import Refused
from annie.kernel.skills.folder import SHIPPED, SkillFolder
from annie.kernel.skills.matching import match
from annie.kernel.skills.reader import Broken, Skill, read_skill

TEA = (
    "---\nname: tea\ndescription: Brew thé.\nkind: home\ntriggers: [brew tea, cuppa]\n"
    "version: 1.10\n---\nWarm the pot.\n\n---\nPour.\n"
)


def file_of(name, description="Does a thing.", text="Steps."):
    return f"---\nname: {name}\ndescription: {description}\n---\n{text}\n"


def put(home, path, text):
    file = home / "skills" / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


@pytest.mark.parametrize(
    "content",
    [
        TEA.encode(),
        codecs.BOM_UTF8 + TEA.replace("\n", "\r\n").encode(),
        TEA.encode("utf-16"),
        TEA.replace("\n", "\r").encode(),
        ("\n\n" + TEA.replace("---\nname", "--- \nName").replace("triggers", "TRIGGERS")).encode(),
        TEA.replace("triggers: [brew tea, cuppa]", "trigger: brew tea, cuppa").encode(),
        TEA.replace("[brew tea, cuppa]", '\n  - "brew tea"\n  - cuppa').encode(),
        TEA.replace("Brew thé.", ">\n  Brew\n  thé.\nmetadata: {a: [b]}").encode(),
        TEA.replace("name: tea\n", "").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read_skill("tea.md", content) == Skill(
        "tea", "Brew thé.", "Warm the pot.\n\n---\nPour.", "home", ("brew tea", "cuppa"), "1.10"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "must open with front matter"),
        (b"---\nname: a\nNo end.", "must open with front matter"),
        (b"---\nname: a\n---\nSteps.", "no description"),
        (b"---\ndescription: a\n---\n", "no instructions"),
        (b"---\ndescription: a\ntriggers: [b\n---\nSteps.", "line 3 is not valid YAML"),
        (b"---\ndescription: Use when: tea\n---\nSteps.", "line 2 .* in quotes"),
        (b"---\n- a\n---\nSteps.", "lines of `key: value`"),
        (b"---\ndescription: [a]\n---\nSteps.", "description must be text"),
        (b"---\ndescription: a\ntriggers: {a: b}\n---\nSteps.", "list of phrases"),
        (b"---\ndescription: " + b"[" * 1000 + b"\n---\nSteps.", "not valid YAML"),
        (TEA.encode("latin-1"), "save it as UTF-8"),
        (TEA.encode() * 1000, "larger than 100,000 bytes"),
    ],
    ids=range(12),
)
def test_a_broken_file_names_its_cause(content, cause):
    with pytest.raises(Broken, match=cause):
        read_skill("a.md", content)


def test_a_folder_holds_files_and_skill_folders_and_outlives_what_is_neither(tmp_path):
    put(tmp_path, "tea.md", TEA)
    put(tmp_path, "twin.MD", file_of("Tea"))
    put(tmp_path, "pdf/SKILL.md", "---\ndescription: Fill in forms.\n---\nSteps.")
    put(tmp_path, "clone/skills/sheets/skill.md", file_of("sheets"))
    for ignored in ("README.md", "pdf/reference.md", ".#tea.md", "tea.md~", ".git/x/SKILL.md"):
        put(tmp_path, ignored, "Not a skill.")
    os.mkfifo(tmp_path / "skills" / "pipe.md")

    contents = SkillFolder(tmp_path).read()

    assert sorted(contents.skills) == ["pdf", "sheets", "tea"]
    assert {one.file: one.cause for one in contents.broken} == {
        "pipe.md": "it is not a file, or is a link to none",
        "twin.MD": "tea.md has the same name",
    }


def test_an_upgrade_neither_clobbers_nor_resurrects(tmp_path):
    folder, package = SkillFolder(tmp_path), tmp_path / "package"

    def release(version, *names):
        for name in names:
            put(package, f"{name}.md", file_of(name, text=version))
        folder.install(package / "skills")

    release("first", "kept", "edited", "deleted", "overridden")
    put(tmp_path, "edited.md", file_of("edited", text="mine"))
    put(tmp_path, "theirs/SKILL.md", file_of("Overridden", text="mine"))
    put(tmp_path, "taken.md", file_of("taken", text="mine"))
    (tmp_path / "skills" / "deleted.md").unlink()
    release("second", "kept", "edited", "deleted", "overridden", "taken", "new")

    contents = folder.read()
    assert {name: (one.skill.text, one.trusted) for name, one in contents.skills.items()} == {
        "kept": ("second", True),
        "new": ("second", True),
        "edited": ("mine", False),
        "overridden": ("mine", False),
        "taken": ("mine", False),
    }
    assert contents.broken == []


@pytest.mark.parametrize("name", ["tea", "broken"])
def test_annie_replaces_no_skill_and_no_file(tmp_path, name):
    files = {put(tmp_path, "mine/SKILL.md", TEA): TEA, put(tmp_path, "broken.md", "Half"): "Half"}
    with pytest.raises(Refused, match="already a skill"):
        SkillFolder(tmp_path).write(Skill(name, "Hers.", "Steps."), "task")
    assert {file: file.read_text() for file in tmp_path.rglob("*.md")} == files


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("skills")
    put(home, "xlsx/SKILL.md", file_of("xlsx", "Use when the user edits spreadsheets or formulas."))
    put(home, "cha.md", "---\ndescription: 茶\ntriggers: 泡茶\n---\nSteps.")
    SkillFolder(home).install()
    contents = SkillFolder(home).read()
    assert not contents.broken
    assert len(contents.skills) - 2 == len(list(SHIPPED.iterdir())) == 7
    return contents.skills.values()


@pytest.mark.parametrize(
    ("message", "triggered", "related"),
    [
        ("These HEADACHES are back", ["health-mentions"], []),
        ("Go through my open promises", ["promises"], []),
        ("Look into heat pumps", ["research"], []),
        ("Book us a table at Lume", ["booking"], []),
        ("Get me an appointment at the dentist", ["booking"], []),
        ("Any gift ideas for Mira?", ["gift-finding"], []),
        ("Which bills are due?", ["recurring-bills"], []),
        ("Order the cat food again", ["repeat-order"], []),
        ("Order my usual", ["repeat-order"], []),
        ("Use the booking skill", ["booking"], []),
        ("Open budget.xlsx", ["xlsx"], []),
        ("Fix the formula in my spreadsheet", ["xlsx"], []),
        ("Is a spreadsheet formula the best way to plan seating at weddings?", [], ["xlsx"]),
        ("请帮我泡茶", ["cha"], []),
        ("The book is lying there on the table", [], ["booking"]),
        ("Bill is coming over", [], []),
        ("How was your day?", [], []),
        ("What does a user need to use this?", [], []),
    ],
)
def test_which_skills_a_message_calls_for(installed, message, triggered, related):
    found = match(installed, message, is_order=False)
    names = [[one.skill.name for one in some] for some in (found.triggered, found.related)]
    assert names == [triggered, related]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_forgetting_reaches_a_skill_of_hers_however_an_editor_saved_it(tmp_path, encoding):
    folder, file = SkillFolder(tmp_path), tmp_path / "skills" / "gate.md"
    folder.write(Skill("gate", "Opens it.", "The key is under the pot."), "task")
    folder.write(Skill("tea", "Brews it.", "Warm the pot."), "task")
    file.write_bytes(file.read_bytes().decode().encode(encoding))

    folder.forget(set(), lambda text: "key is under" in text)

    assert list(folder.read().skills) == ["tea"]
