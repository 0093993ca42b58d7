import asyncio
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import annie

ROOT = Path(__file__).parents[1]


def test_the_public_names_only_grow():
    released = {"Annie", "AnnieError", "Answer", "Citation", "Found", "NewSegment", "Refused"}
    released |= {"Segment", "Stored", "Task", "Unavailable"}

    assert released <= set(annie.__all__) <= set(dir(annie))


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        tmp_path,
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)

    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    source = ROOT / "services"
    files = (
        file for file in source.rglob("*") if file.is_file() and "__pycache__" not in file.parts
    )
    assert {str(file.relative_to(source)) for file in files} <= packed


async def test_the_client_remembers_searches_and_asks(world):
    await world.start("context", "kernel")

    def use():
        with annie.Annie(world.home) as client:
            notes = [annie.NewSegment(text="The ferry leaves at nine.", speaker="Ines")]
            assert client.remember(notes) == annie.Stored(stored=1, duplicates=0)
            assert [found.speaker for found in client.search("ferry")] == ["Ines"]
            assert [segment.text for segment in client.segments()] == [notes[0].text]
            assert client.ask("When does the ferry leave?").citations[0].quote == notes[0].text
            assert client.task(client.submit("Hello", name="greeting").task_id).name == "greeting"
        with (
            annie.Annie(world.home, token="wrong") as client,
            pytest.raises(annie.Refused) as raised,
        ):
            client.ask("Hello")
        assert raised.value.status == 401

    await asyncio.to_thread(use)
