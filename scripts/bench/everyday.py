"""How far a real model gets on five everyday tasks, on invented sites. Code judges each result.

Usage: everyday.py BASE_URL MODEL [TASK...]
"""

import json
import sys
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlsplit

import httpx
from harness import http_to, machine, scratch_home

_MOST_SECONDS = 180
_CAPTIONS = [
    "Today we repot a fern that has outgrown its pot.",
    "Water it the day before, so that the roots come out whole.",
    "Choose a pot two centimetres wider, and use loose compost.",
    "Keep it out of direct sun for a week afterwards.",
]
_CUES = (f"00:{n}0.000 --> 00:{n}9.000\n{line}\n" for n, line in enumerate(_CAPTIONS))
_PAGES = {
    "/port": "<title>Port</title><p>A ticket for the Brindle ferry costs 12 euros.</p>",
    "/guide": "<title>Guide</title><p>The Brindle ferry ticket costs 15 euros.</p>",
    "/film": '<title>Ferns</title><video src="/film.mp4"><track srclang="en" src="/film.vtt">'
    "</video>",
    "/film.vtt": "\n".join(["WEBVTT\n", *_CUES]),
    "/table": '<title>Osteria Lume</title><form method="post"><label>Name <input name="guest">'
    '</label><label>People <input name="people"></label><button>Book</button></form>',
}


class Site(BaseHTTPRequestHandler):
    bookings: ClassVar[list[dict[str, str]]] = []

    def do_GET(self) -> None:
        path, root = urlsplit(self.path).path, f"http://{self.headers['host']}"
        if path == "/search":
            found = [{"title": "Brindle ferry", "url": root + p} for p in ("/port", "/guide")]
            self._reply(json.dumps({"results": found}), "application/json")
        elif path in _PAGES:
            self._reply(_PAGES[path], "text/vtt" if path.endswith("vtt") else "text/html")
        else:
            self.send_error(404)

    def do_POST(self) -> None:
        form = self.rfile.read(int(self.headers["content-length"])).decode()
        self.bookings.append(dict(parse_qsl(form)))
        self._reply("<p>Booked. Confirmation number: OL-4821</p>", "text/html")

    def log_message(self, *_: Any) -> None:
        pass

    def _reply(self, text: str, kind: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())


_TASKS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "sum": (
        "Calculate 17.5% of 2340, divided by 3.",
        lambda task: "136.5" in task["result"],
    ),
    "chart": (
        "Draw a bar chart of my runs in km: Monday 5, Wednesday 8, Saturday 12.",
        lambda task: len(task["pictures"]) == 1,
    ),
    "research": (
        "Research what a ticket for the Brindle ferry costs.",
        lambda task: all(word in task["result"].lower() for word in ("12", "15", "disagree")),
    ),
    "video": (
        "Summarise this video: {site}/film",
        lambda task: "fern" in task["result"] and "not a summary" not in task["result"],
    ),
    "booking": (
        "Book a table at {site}/table for 2 people, in the name of Noor.",
        lambda _: Site.bookings == [{"guest": "Noor", "people": "2"}],
    ),
}


def carry_out(kernel: httpx.Client, message: str) -> Any:
    """As an owner who approves whatever is asked."""
    task = kernel.post("/v1/tasks", json={"message": message}).json()
    while task["state"] in ("QUEUED", "RUNNING", "SUSPENDED"):
        time.sleep(1)
        for approval in kernel.get("/v1/approvals?state=pending").json()["approvals"]:
            print(f"  approving {approval['tool']} {approval['arguments']}")
            kernel.post(f"/v1/approvals/{approval['id']}", json={"decision": "approve"})
        task = kernel.get(f"/v1/tasks/{task['task_id']}").json()
    return task


def main(url: str, model: str, *chosen: str) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"127.0.0.1:{server.server_port}"
    site = f"http://{address}"
    given = {"llm_url": url, "llm_model": model, "fetch_allow": address, "searxng_url": site}
    print(machine())
    with scratch_home("context", "kernel", hard_deadline=_MOST_SECONDS, **given) as home:
        kernel = http_to(home, "kernel")
        for name in chosen or _TASKS:
            (message, is_right), began = _TASKS[name], time.monotonic()
            task = carry_out(kernel, message.format(site=site))
            verdict = "right" if task["state"] == "COMPLETED" and is_right(task) else "WRONG"
            query = {"task_id": task["task_id"], "after": "0-0", "limit": 1000}
            events = kernel.get("/context/v1/events", params=query).json()["events"]
            calls = [e["reasoning"] for e in events if e["event_type"] == "tool_complete"]
            print(f"{name}: {verdict} in {time.monotonic() - began:.0f} s")
            print(*calls, task["result"] or task["error"], "", sep="\n  ", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
