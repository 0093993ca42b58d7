import json
import os
import re
import shutil
import signal
import socket
import subprocess

import httpx
import pytest

from annie.cli.processes.lifecycle import bring_up
from annie.cli.processes.roster import Roster
from annie.core.home import open_home
from tests.support.homes import wait_until
from tests.support.world import free_ports

ALL = ["postgres", "redis", "context", "kernel", "worker", "voice", "telegram"]


@pytest.mark.parametrize("home", [f"Noor's home, {'long ' * 20}"], ids=["awkward"], indirect=True)
def test_a_day_in_the_life_of_a_home(home):
    printed = home.up()
    status = home.status()
    assert [name for name in status if status[name]["healthy"]] == ALL
    assert len({service["pid"] for service in status.values()}) == len(ALL)
    assert home.omi_url("transcript") in printed
    assert f"Dashboard: http://127.0.0.1:{home.ports['kernel']}/" in printed
    opened = home.annie("open", "--qr")
    links = [re.search(r"\S+/sign-in#\S+", text)[0] for text in (printed, opened.stdout)]
    for address, _, code in (link.partition("/sign-in#") for link in links):
        assert httpx.post(f"{address}/v1/sign-in", json={"code": code}).cookies
    assert ("█" in printed, "█" in opened.stdout) == (False, True)
    curl = re.search(r"curl .*", printed)[0]
    assert json.loads(subprocess.check_output(curl, shell=True))["confidence"] == "unknown"

    before = home.pids()
    home.up()
    assert home.pids() == before

    assert "Noted" in home.annie("ask", "The password is [bold]marmalade\x1b[2J.").stdout
    home.annie("down", "ce")
    assert before.keys() - home.pids().keys() == {"context"}
    assert home.annie("ask", "What is the password?").returncode == 1
    home.up("context")
    assert "1 segments" in home.annie("rebuild").stdout
    assert "[bold]marmalade�[2J" in home.annie("ask", "What is the password?").stdout

    os.kill(Roster(home.path).running("supervisor").pid, signal.SIGKILL)
    assert "supervisor has died" in wait_until(
        lambda: (s := home.annie("status")).returncode and s.stdout
    )
    assert home.annie("down", ANNIE_TIMEZONE="Not/AZone").returncode == 0
    assert home.processes() == []
    logs = "".join(file.read_text() for file in (home.path / "logs").iterdir())
    assert '"event": "stopped"' in logs
    for private in (
        "marmalade",
        home.annie("token").stdout.strip(),
        home.settings.omi_secret.get_secret_value(),
    ):
        assert private not in logs


def test_the_demo_answers_from_its_own_home(home):
    printed = home.up("--demo", ANNIE_DATABASE_URL="postgresql://127.0.0.1:1/never-reached")

    assert "Ines, yesterday at 07:35: “Maybe. I put the spare key under" in printed
    assert "allergic to walnuts" in printed
    assert "open --demo` makes another" in printed
    assert "I don't know" in printed
    assert not (home.path / "log").exists()
    home.annie("down")
    assert home.processes() == []


def assert_one_sentence_and_nothing_left(home, result, *words):
    assert result.returncode == 1
    last = result.stderr.strip().splitlines()[-1]
    assert all(word in last for word in words), result.stderr
    assert "Traceback" not in result.stderr
    assert home.processes() == []


def test_a_taken_port_is_named(home):
    with socket.create_server(("127.0.0.1", home.ports["voice"])):
        result = home.annie("up")

    assert_one_sentence_and_nothing_left(home, result, str(home.ports["voice"]), "ANNIE_VOICE_PORT")


def test_a_bad_setting_or_service_is_named(home):
    assert_one_sentence_and_nothing_left(
        home, home.annie("up", ANNIE_TIMEZONE="Mars"), "ANNIE_TIMEZONE"
    )
    assert_one_sentence_and_nothing_left(home, home.annie("up", "vioce"), "vioce", "voice")


def test_a_failed_download_is_named(home, servers):
    result = home.annie(
        "up",
        "voice",
        ANNIE_WHISPER_MODEL="invented/whisper",
        HF_ENDPOINT=f"http://127.0.0.1:{free_ports(1)[0]}",
    )
    shutil.rmtree(servers.cache / "models/invented--whisper.partial")

    assert_one_sentence_and_nothing_left(home, result, "invented/whisper", "run this again")


def test_a_service_that_cannot_start_says_why(home):
    (home.path / "log").mkdir()
    (home.path / "log/000000000001.jsonl").write_text("damaged\nlines\n")

    assert_one_sentence_and_nothing_left(home, home.annie("up", "context"), "damaged", "line 1")


def test_deleting_a_running_home_ends_its_processes(home):
    home.up("telegram")
    home.kill_and_await("telegram")

    shutil.rmtree(home.path)

    assert wait_until(lambda: home.processes() == [])


@pytest.mark.skipif(os.geteuid() != 0, reason="only root needs another account for Postgres")
def test_root_runs_postgres_where_user_namespaces_are_closed(home, tmp_path):
    bring_up(open_home(home.path), ["postgres"])
    home.down()
    closed = tmp_path / "unshare"
    closed.write_text("#!/bin/sh\nexit 1\n")
    closed.chmod(0o755)

    home.up("context", PATH=f"{tmp_path}:{os.environ['PATH']}")

    assert (home.path / "postgres").stat().st_uid != 0
