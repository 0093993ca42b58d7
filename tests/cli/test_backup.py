import itertools
import json
import zipfile
from datetime import UTC, datetime

import httpx
import pytest

from annie import Annie, AnnieError, NewSegment
from annie.cli.backup.archive import Damaged, opened
from annie.context.log.files import Log
from annie.context.log.records import Erased
from annie.core.home import save_settings
from tests.support.homes import ProcessHome, Sender, wait_until


@pytest.fixture
def other_home(tmp_path):
    home = ProcessHome(tmp_path / "other")
    yield home
    home.down()


def call(home, service, path, method="GET", **body):
    headers = {"Authorization": f"Bearer {home.settings.token.get_secret_value()}"}
    url = f"http://127.0.0.1:{home.ports[service]}/v1/{path}"
    reply = httpx.request(method, url, headers=headers, json=body or None, timeout=60)
    return reply.raise_for_status().json()


def test_fault_28_doctor_and_backup_beside_writes_harm_nothing_and_restore(home, other_home):
    save_settings(home.path, {"owner": "Noor", "llm_key": "a-private-key"})
    home.up()
    annie, file = Annie(home.path), home.path.parent / "annie.zip"
    annie.remember([NewSegment(text="I will send Ines the photos on Friday.", is_owner=True)])
    call(home, "kernel", "reminders", "POST", text="Water the fern", when="tomorrow at 9am")
    noticed = {"kind": "article", "source": "Hedge", "title": "Owls"}
    call(home, "context", "perceptions", "POST", perceptions=[noticed])
    save = call(home, "kernel", "inbox", "POST", text="Elm lasts longest under water.")
    code = call(home, "kernel", "people", "POST", name="Mira", role="contact")["code"]
    call(home, "kernel", "pairings", "POST", code=code, chat=5, is_group=False, account="M")
    annie.ask('Send "Dinner is ready" to Mira')
    wait_until(lambda: call(home, "context", "promises")["promises"])

    def speak(number):
        said = {"id": f"{number:036}", "text": f"Live {number}.", "start": number, "end": number}
        return httpx.post(home.omi_url("transcript"), json=[said], timeout=60).is_success

    live = Sender(speak, 0.1)
    given = Sender(lambda number: annie.remember([NewSegment(text=f"Given {number}")]), 0.1)
    doctor = home.annie("doctor", "log", "spool", "processes", "search")
    owed = {f"Live {n}." for n in range(live.acknowledged)}
    owed |= {f"Given {n}" for n in range(given.acknowledged)}
    backup = home.annie("backup", file)
    assert (doctor.returncode, backup.returncode) == (0, 0), doctor.stdout + backup.stderr
    assert (live.is_alive(), given.is_alive(), len(owed) > 1) == (True, True, True)
    for sender in (live, given):
        sender.stopping = True
        sender.join()
    with zipfile.ZipFile(file) as archive:
        packed = b"".join(map(archive.read, archive.namelist()))
    secrets = (home.settings.token, home.settings.omi_secret, home.settings.llm_key)
    assert not any(secret.get_secret_value().encode() in packed for secret in secrets)
    assert file.stat().st_mode & 0o077 == 0
    assert "Stop her first" in home.annie("restore", file).stderr

    restored = other_home.annie("restore", file)
    assert restored.returncode == 0, restored.stderr
    assert "already holds memories" in other_home.annie("restore", file).stderr
    other_home.up()
    again = Annie(other_home.path)
    wait_until(lambda: again.pending() == 0)

    assert [one.title for one in again.perceptions().perceptions] == ["Owls"]
    texts = [segment.text for segment in again.segments()]
    assert (owed - set(texts), len(texts)) == (set(), len(set(texts)))
    assert "photos on Friday" in again.ask("What did I say about the photos?").reply
    assert other_home.settings.owner == "Noor"
    page = other_home.path / call(other_home, "kernel", f"inbox/{save['id']}")["file"]
    assert "Elm lasts longest" in page.read_text()
    kept = {"promises": "context", "reminders": "kernel", "approvals": "kernel"}
    for name, service in kept.items():
        [was], [now] = (call(one, service, name)[name] for one in (home, other_home))
        assert was["id"] == now["id"]

    [log] = (other_home.path / "log").iterdir()
    assert other_home.annie("doctor", "log").returncode == 0
    with log.open("r+b") as damaged:
        damaged.write(b" ")
    doctor = other_home.annie("doctor", "log")
    assert (doctor.returncode, "line 1 of" in doctor.stdout) == (1, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3, "records": None}, "newer Annie"),
        ({"migrations": {"kernel": 999}}, "newer Annie"),
        ({"records": 3}, "damaged"),
        ({"cut": -30}, "damaged"),
    ],
)
def test_a_backup_that_is_not_whole_is_refused(tmp_path, change, cause):
    log, file, now = Log(tmp_path), tmp_path / "annie.zip", datetime(2026, 3, 2, tzinfo=UTC)
    for _ in range(2):
        log.append(Erased(through=1), now)

    def records_in(cut=None, **fields):
        manifest = {"format": 1, "made_at": str(now), "records": 2, "heard": [], "settings": {}}
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("manifest.json", json.dumps(manifest | fields))
            archive.writestr("postgres.dump", "")
            archive.write(tmp_path / "000000000001.jsonl", "log/000000000001.jsonl")
        file.write_bytes(file.read_bytes()[:cut])
        with opened(file, str, tmp_path) as (_, found):
            return found.records

    assert records_in() == 2
    with pytest.raises(AnnieError, match=cause):
        records_in(**change)


def test_no_flipped_bit_gives_other_contents_or_an_unexplained_error(tmp_path):
    file = tmp_path / "annie.zip"
    manifest = {"format": 1, "made_at": "2026-03-02T00:00Z", "records": 0, "files": 2}
    parts = {
        "manifest.json": json.dumps(manifest | {"heard": [], "settings": {}}).encode(),
        "postgres.dump": b"Tables",
        "IDENTITY.md": b"Kind",
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    whole, refusals = file.read_bytes(), set()
    for place, bit in itertools.product(range(len(whole)), (1, 4, 128)):
        file.write_bytes(whole[:place] + bytes([whole[place] ^ bit]) + whole[place + 1 :])
        try:
            with opened(file, str, tmp_path) as (archive, _):
                assert {name: archive.read(name) for name in archive.namelist()} == parts
        except AnnieError as error:
            refusals.add(type(error))
    assert refusals == {Damaged}
