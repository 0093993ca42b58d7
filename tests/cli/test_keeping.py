"""Slips and crashes that must not cost the owner a backup, a secret or a running Annie."""

import io
import json
import shutil
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from typer.testing import CliRunner

from annie import Annie, AnnieError
from annie.cli.backup import nightly
from annie.cli.backup.folder import name_for, prepare_folder, update_record
from annie.cli.backup.making import back_up
from annie.cli.backup.portable import adoptable, portable_settings
from annie.cli.backup.postgres import without_password
from annie.cli.backup.rotation import expired, succeeded_by
from annie.cli.main import app
from annie.cli.output import say
from annie.cli.processes import roster
from annie.cli.processes.health import status_of
from annie.cli.processes.lifecycle import take_down
from annie.cli.setup import model
from annie.core.backups import BackupRecord, LastBackup, Night, read_record
from annie.core.clock import SystemClock
from annie.core.home import open_home, save_settings
from annie.core.settings import Settings
from annie.core.versions import formats, record_version, refuse_early_upgrade

NEW_YEAR = datetime(2026, 1, 1, 3, tzinfo=UTC)
WEEK_ONLY = Settings.model_construct(timezone="UTC", backup_weeks=0, backup_months=0)


def days_left_after(*nights):
    """Each night is the day that the clock shows, and how far forgetting has got."""
    record, shelf = BackupRecord(), []
    for day, erased in nights:
        new = name_for(Path(), NEW_YEAR + timedelta(days=day), record.home, False)
        sizes = {"size": 1, "records": 1, "is_encrypted": False, "memory": "m"}
        record = succeeded_by(record, LastBackup(at=new.at, file=new.file, erased=erased, **sizes))
        shelf.append(new)
        shelf = [one for one in shelf if one not in expired(shelf, record, WEEK_ONLY)]
    return [(one.at - NEW_YEAR).days for one in shelf]


def test_only_a_forgetting_empties_the_folder():
    assert days_left_after((0, 0), (1, 0), (2, 5), (3, 5)) == [2, 3]
    assert days_left_after((0, 0), (1, 5), (2, 5), (-9000, 5)) == [1, 2, -9000], "a dead battery"
    assert days_left_after((0, 0), (9000, 5), (2, 5), (3, 5)) == [9000, 2, 3]
    assert days_left_after((0, 5), (1, 0), (2, 5)) == [0, 1, 2], "tables that were made again"
    ahead, right = ([(first + day, 0) for day in range(7)] for first in (9000, 0))
    assert days_left_after(*ahead, *right) == list(range(7))


def test_a_copy_of_a_home_has_no_claim_on_its_backups_and_a_moved_home_has(tmp_path):
    prepare_folder(open_home(tmp_path / "home"))
    original = update_record(tmp_path / "home", made=["hers.zip"])

    prepare_folder(open_home(shutil.copytree(tmp_path / "home", tmp_path / "copy")))
    prepare_folder(open_home((tmp_path / "home").rename(tmp_path / "moved")))

    copy, moved = read_record(tmp_path / "copy"), read_record(tmp_path / "moved")
    assert (copy.made, copy.folders) == ([], [tmp_path / "copy-backups"])
    assert copy.home != original.home
    assert (moved.home, moved.made) == (original.home, ["hers.zip"])


@pytest.fixture
def sleepers(tmp_path, monkeypatch):
    """A home whose context and worker only wait, and whose /health fails."""

    class Failing(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(500)

    with HTTPServer(("127.0.0.1", 0), Failing) as server:
        server.asked, home = [], open_home(tmp_path / "home").home
        save_settings(home, {"context_port": server.server_port})
        monkeypatch.setattr(roster, "_command", lambda *_: ["sleep", "60"])
        started = roster.Roster(home)
        for name in ("context", "worker"):
            started.start(name, open_home(home))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield started, server.asked
        server.shutdown()
        started.stop(["context", "worker"])


def test_a_context_that_fails_is_explained_and_can_be_stopped(sleepers):
    started, asked = sleepers
    assert "annie rebuild" in status_of("context", started, open_home(started.home)).note
    with Annie(started.home) as annie, pytest.raises(AnnieError, match="annie doctor"):
        annie.pending()
    asked.clear()

    assert take_down(started.home) == ["context", "worker"]
    assert (asked, started.running("context")) == (["/health"], None)


def test_processes_are_not_those_of_a_copy_or_of_another_boot(sleepers, tmp_path, monkeypatch):
    started, _ = sleepers
    assert take_down(shutil.copytree(started.home, tmp_path / "copy")) == []
    assert started.running("context")

    (tmp_path / "boot").write_text("another")
    with monkeypatch.context() as patch:
        patch.setattr(roster, "_BOOT", tmp_path / "boot")
        assert not started.running("context") or sys.platform != "linux"


@pytest.mark.parametrize("before", [None, {"formats": formats() | {"context": 1}}])
def test_the_supervisor_cannot_start_code_that_would_migrate_the_home(tmp_path, before):
    open_home(tmp_path)
    if before:
        (tmp_path / "version.json").write_text(json.dumps(before))
    refuse_early_upgrade(tmp_path, "voice")  # A container has no supervisor, and no `annie up`.
    roster.Roster(tmp_path).want(["voice"])

    with pytest.raises(AnnieError, match="not backed up"):
        refuse_early_upgrade(tmp_path, "voice")
    record_version(tmp_path)
    refuse_early_upgrade(tmp_path, "voice")


def test_a_service_that_refuses_to_upgrade_says_why(tmp_path):
    roster.Roster(open_home(tmp_path).home).want(["voice"])
    service = "from annie.core.process import run_service; run_service('voice', print)"

    ended = subprocess.run(["env", f"ANNIE_HOME={tmp_path}", sys.executable, "-c", service])

    assert ended.returncode == 1
    assert "annie up" in (tmp_path / "run/voice.failure").read_text()


def test_settings_travel_without_keys_and_leave_a_home_that_opens(tmp_path):
    old, new = (open_home(tmp_path / name) for name in ("old", "new"))
    given = {"owner": "Noor", "cloud_model": "big", "anthropic_api_key": "hush"}
    given |= {"llm_url": "http://me:hush@box/v1", "llm_model": "small"}
    given |= {"nano_model": "tiny", "nano_url": "http://box/v1", "searxng_url": "http://s?k=hush"}
    save_settings(old.home, given)

    portable = portable_settings(open_home(old.home))
    adopted, refused = adoptable(new, portable)

    assert "hush" not in json.dumps(portable)
    assert adopted == {"owner": "Noor", "nano_model": "tiny", "nano_url": "http://box/v1"}
    assert refused == ["ANNIE_LLM_MODEL", "ANNIE_CLOUD_MODEL"]
    pair = {"llm_model": "small", "llm_url": "http://box/v1"}
    assert adoptable(new, pair) == (pair, [])


def test_no_password_is_on_a_command_line():
    assert without_password("postgresql://a:p%40ss@db/x") == ("postgresql://a@db/x", "p@ss")
    among_options = "postgresql://a@/x?host=/run&password=p%40ss&port=1"
    assert without_password(among_options) == ("postgresql://a@/x?host=/run&port=1", "p@ss")


@pytest.mark.parametrize("name", ["annie.env", "log/000000000001.jsonl", "inbox/annie.zip"])
def test_a_backup_is_not_written_among_her_files(tmp_path, name):
    (tmp_path / "log").mkdir()

    with pytest.raises(AnnieError, match="among her own files"):
        back_up(open_home(tmp_path), SystemClock(), tmp_path / name)


def test_the_worker_is_given_json_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("annie.cli.backup.pace.give_way", lambda: None)
    monkeypatch.setattr("annie.cli.backup.commands.clean_up_when_ended", lambda: None)
    monkeypatch.setattr(nightly, "run_nightly", lambda *_, **__: say("Fetching…") or Night())

    ran = CliRunner().invoke(app, "backups nightly --json", env={"ANNIE_HOME": str(tmp_path)})

    assert (Night.model_validate_json(ran.stdout), ran.stderr) == (Night(), "Fetching…\n")


def test_a_reset_that_was_cut_off_can_be_run_again(tmp_path):
    (open_home(tmp_path).home / "postgres/base").mkdir(parents=True)

    ran = CliRunner().invoke(app, "reset --yes", env={"ANNIE_HOME": str(tmp_path)})

    assert (ran.exit_code, (tmp_path / "postgres").exists()) == (0, False)


@pytest.mark.parametrize(("url", "key"), [("", "hush"), ("http://other/v1", None)])
def test_enter_keeps_a_key_for_its_own_server_alone(tmp_path, monkeypatch, url, key):
    open_home(tmp_path)
    save_settings(tmp_path, {"llm_url": "http://box/v1", "llm_model": "small", "llm_key": "hush"})
    monkeypatch.setattr(model, "served_models", lambda *_: [])
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"local\n{url}\n\n\n"))

    assert model.ask_model(open_home(tmp_path))["llm_key"] == key
