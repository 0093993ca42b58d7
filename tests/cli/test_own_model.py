"""`annie setup`'s own Ollama, and its offers for a GPU."""

import io
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from annie.cli.processes import ollama
from annie.cli.processes.health import status_of
from annie.cli.processes.lifecycle import take_down
from annie.cli.processes.roster import Roster, fingerprint
from annie.cli.setup import gpu
from annie.cli.setup.interview import offer_gpu
from annie.cli.setup.machine import Machine, suited, this_machine
from annie.cli.setup.model import ask_model, try_model
from annie.cli.setup.prompting import settle
from annie.core.errors import AnnieError
from annie.core.home import open_home, save_settings
from tests.support.homes import wait_until


def program(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{text}\n")
    file.chmod(0o755)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.fixture
def settings(tmp_path):
    home = open_home(tmp_path / "home").home
    unused = {"database_url": "postgresql://127.0.0.1:1/x", "redis_url": "redis://127.0.0.1:1"}
    save_settings(home, unused)
    with pytest.MonkeyPatch.context() as patches:
        patches.setenv("ANNIE_CACHE", str(tmp_path / "cache"))
        yield open_home(home)
        take_down(home)


@pytest.fixture
def answer(monkeypatch):
    return lambda *lines: monkeypatch.setattr(
        sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines))
    )


@pytest.fixture
def nvidia(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    return lambda script: program(tmp_path / "bin/nvidia-smi", script)


@pytest.mark.parametrize(
    ("memory", "on_gpu", "expected"),
    [
        (3.8, 0, None),
        (5.7, 0, ("qwen2.5:1.5b", 8192)),
        (7.6, 0, ("qwen3:4b-instruct", 8192)),
        (23, 0, ("qwen3:4b-instruct", 8192)),
        (31, 0, ("qwen3:30b-instruct", 8192)),
        (15, 4, ("qwen3:4b-instruct", 8192)),
        (63, 8, ("qwen3:4b-instruct", 16384)),
        (31, 12, ("ministral-3:8b", 16384)),
        (31, 16, ("ministral-3:14b", 16384)),
        (31, 24, ("qwen3:30b-instruct", 16384)),
    ],
)
def test_the_model_suits_the_machine(memory, on_gpu, expected):
    found = suited(Machine(memory, "A card", on_gpu))
    assert (found and (found[0].name, found[1])) == expected


def test_her_ollama_pulls_is_private_and_is_restarted(settings, answer, capsys):
    stand_in = Path(__file__).parents[1] / "support/ollama_program.py"
    program(ollama.program(settings.cache), f'exec "{sys.executable}" "{stand_in}"')
    (settings.cache / "ollama/installed").touch()
    roster = Roster(settings.home)

    answer("install", "unknown", "install", "cut-off", "")
    assert not settle(settings, ask_model, try_model).own_ollama
    printed = capsys.readouterr().out
    assert "no model named unknown" in printed
    assert "broke off" in printed
    assert not roster.running("ollama")

    answer("install", "invented:1b")
    settings = settle(settings, ask_model, try_model)
    assert "The model says: Hello." in capsys.readouterr().out
    assert (settings.own_ollama, settings.llm_model) == (True, "invented:1b")
    first = psutil.Process(roster.running("ollama").pid)
    assert first.environ()["OLLAMA_CONTEXT_LENGTH"] == str(settings.llm_window) == "8192"
    assert first.environ()["OLLAMA_NO_CLOUD"] == "1"
    assert {one.laddr.ip for one in first.net_connections()} == {"127.0.0.1"}

    (runner,) = first.children()
    first.send_signal(signal.SIGKILL)
    wait_until(
        lambda: (now := status_of("ollama", roster, settings)).healthy and now.pid != first.pid
    )
    wait_until(lambda: not is_alive(runner))

    answer("none")
    settings = settle(settings, ask_model, try_model)
    assert (settings.own_ollama, settings.llm_window) == (False, 4096)


def test_her_ollama_never_listens_beyond_loopback(settings):
    with pytest.raises(AnnieError, match="ANNIE_LLM_URL must be like"):
        ollama.environment(settings.model_copy(update={"llm_url": "http://0.0.0.0:11435/v1"}))


def test_a_gpu_is_offered_its_extras_and_only_what_runs_is_used(
    settings, answer, nvidia, monkeypatch, capsys
):
    nvidia("exit 9")
    assert not offer_gpu(settings)
    nvidia("echo 'NVIDIA GB10, [N/A]'")
    assert this_machine().gpu_gb == this_machine().memory_gb * 2 / 3
    nvidia("echo 'NVIDIA A, 8192'; echo 'NVIDIA B, 4096'")
    assert this_machine().gpu_gb == 12

    answer()  # As a script for an earlier Annie leaves it.
    assert not offer_gpu(settings)

    def install_a_faiss_with_no_gpu(*arguments):
        (Path(arguments[-2]) / "faiss.py").write_text("def get_num_gpus(): return 0")

    before = fingerprint("context", settings)
    monkeypatch.setattr(gpu, "_pip", install_a_faiss_with_no_gpu)
    answer("fais", "Faiss")
    assert not offer_gpu(settings)
    assert "faiss finds no GPU" in capsys.readouterr().out
    assert fingerprint("context", settings) == before

    (settings.cache / "gpu/faiss").mkdir()
    assert fingerprint("context", settings) != before
