"""A home that is run as its owner would run it."""

import itertools
import json
import os
import signal
import subprocess
import sys
import threading
import time

import psutil

from annie.cli.processes.health import status_of
from annie.cli.processes.lifecycle import take_down
from annie.cli.processes.names import PROCESSES
from annie.cli.processes.roster import Roster
from annie.core.settings import load_settings
from tests.support.world import free_ports


def wait_until(check, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


class Sender(threading.Thread):
    """Sends numbered deliveries, and retries each until it is acknowledged, as Omi does."""

    def __init__(self, send, pause):
        super().__init__(daemon=True)
        self.send, self.pause, self.acknowledged, self.stopping = send, pause, 0, False
        self.start()

    def run(self):
        for number in itertools.count():
            while not self.send(number):
                time.sleep(0.1)
            self.acknowledged = number + 1
            if self.stopping:
                return
            time.sleep(self.pause)


class ProcessHome:
    def __init__(self, path):
        self.path = path
        self.ports = dict(zip(("kernel", "context", "voice"), free_ports(3), strict=True))
        self.environment = os.environ | {"ANNIE_HOME": str(path), "COLUMNS": "200"}
        path.mkdir()
        lines = [f"ANNIE_{name.upper()}_PORT={port}\n" for name, port in self.ports.items()]
        lines.append("ANNIE_WONDER=off\n")  # It would be fetched from the real sites.
        lines.append("ANNIE_SPEAKER_MODEL=off\n")  # So would this.
        (path / "annie.env").write_text("".join(lines))

    @property
    def settings(self):
        return load_settings(self.path)

    def annie(self, *arguments, input=None, **environment):
        return subprocess.run(
            [sys.executable, "-m", "annie", *arguments],
            env=self.environment | environment,
            input=input or "",
            capture_output=True,
            text=True,
            timeout=300,
        )

    def up(self, *arguments, **environment):
        result = self.annie("up", *arguments, **environment)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def down(self):
        """As `annie down` does, without the second that a command takes to start."""
        for home in (self.path, self.path.with_name(f"{self.path.name}-demo")):
            take_down(home)

    def pids(self):
        roster = Roster(self.path)
        return {name: one.pid for name in PROCESSES if (one := roster.running(name))}

    def status(self):
        services = json.loads(self.annie("status", "--json").stdout)["services"]
        return {service["name"]: service for service in services}

    def kill_and_await(self, name):
        """`kill -9` a process, and return once another is healthy in its place."""
        roster, settings = Roster(self.path), self.settings
        pid = roster.running(name).pid
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: (now := status_of(name, roster, settings)).healthy and now.pid != pid)

    def omi_url(self, webhook):
        secret = self.settings.omi_secret.get_secret_value()
        return f"http://127.0.0.1:{self.ports['voice']}/omi/{secret}/{webhook}"

    def processes(self):
        """Every live process that was started for this home or its demo."""
        found = []
        for process in psutil.process_iter(["environ", "cwd", "status"]):
            places = [(process.info["environ"] or {}).get("ANNIE_HOME"), process.info["cwd"]]
            is_ours = any((place or "").startswith(str(self.path)) for place in places)
            if is_ours and process.info["status"] != psutil.STATUS_ZOMBIE:
                found.append(process)
        return found
