"""The size of a chat turn's prompt with 50 skills installed, and how soon a saved skill counts.

    python scripts/bench/skills.py

A stand-in model records what the running kernel sends. The skills and messages are invented.
"""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import httpx
from harness import http_to, machine, percentiles, scratch_home
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

TOKENIZER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SAVES = 100
TOPICS = """
    spreadsheets slides invoices recipes workouts flights hotels gardening taxes passwords photos
    podcasts newsletters contracts resumes meetings budgets groceries laundry cycling chess guitar
    knitting camping insurance mortgages parcels libraries museums concerts trains visas plumbing
    painting baking wine coffee yoga swimming homework translation birdwatching astronomy
""".split()  # noqa: SIM905
TURNS = {
    "plain": ["Hello", "How are you today?", "That was a long day.", "Tell me a joke."],
    "with descriptions": [
        "Which skills do you have?",
        "I keep meaning to organise, review and track everything in this messy house of ours.",
    ],
    "with a shipped skill": ["My headache is back.", "Book a table at Lume for Friday."],
}


class StandIn(BaseHTTPRequestHandler):
    last: Any = None
    arrived = 0.0

    def do_GET(self) -> None:
        self._send("application/json", '{"data": []}')

    def do_POST(self) -> None:
        StandIn.last = json.loads(self.rfile.read(int(self.headers["content-length"])))
        StandIn.arrived = time.perf_counter()
        chunk = {"choices": [{"index": 0, "delta": {"content": "Hi."}, "finish_reason": "stop"}]}
        self._send("text/event-stream", f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")

    def _send(self, kind: str, body: str) -> None:
        self.send_response(200)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: Any) -> None:
        pass


def save(file: Path, topic: str, text: str, *, by_renaming: bool) -> None:
    description = (
        f"Plan, organise, review and track {topic}. Use when the user mentions {topic}, wants "
        f"advice about {topic}, or needs a checklist, a schedule or a comparison for {topic}."
    )
    file.parent.mkdir(exist_ok=True)
    draft = file.with_name(".draft") if by_renaming else file
    draft.write_text(f"---\nname: {topic}\ndescription: {description}\n---\n{text}\n")
    draft.replace(file)


def as_read(request: Any) -> str:
    """The whole prompt in ChatML, with the tools' definitions as JSON."""
    turns = [f"<|im_start|>{m['role']}\n{m['content']}<|im_end|>\n" for m in request["messages"]]
    tools = json.dumps(request["tools"]) if request.get("tools") else ""
    return "".join([*turns, tools, "<|im_start|>assistant\n"])


def measure(kernel: httpx.Client, folder: Path) -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(TOKENIZER, "tokenizer.json"))

    def chat(message: str) -> Any:
        body = {"message": message, "session": str(time.time_ns())}
        kernel.post("/v1/chat", json=body).raise_for_status()
        return StandIn.last

    for topic in TOPICS:
        save(folder / topic / "SKILL.md", topic, "Do it step by step. " * 200, by_renaming=False)
    print(f"{len(kernel.get('/v1/skills').json()['skills'])} skills; tokens of {TOKENIZER}")
    fronts = set()
    for kind, messages in TURNS.items():
        requests = [chat(message) for message in messages]
        fronts |= {request["messages"][0]["content"] for request in requests}
        sizes = [len(tokenizer.encode(as_read(request))) for request in requests]
        print(f"A whole turn, {kind}: {min(sizes)} to {max(sizes)} tokens")
    print(f"Different system texts: {len(fronts)}, of {len(tokenizer.encode(fronts.pop()))} tokens")

    seconds = []
    for number in range(SAVES):
        mark = f"Edition {number}."
        save(folder / "chess" / "SKILL.md", "chess", mark, by_renaming=number % 2 == 0)
        saved = time.perf_counter()
        while mark not in as_read(chat("Write up my chess game")):
            pass
        seconds.append(StandIn.arrived - saved)
    slowest = f"slowest {max(seconds) * 1000:.0f} ms"
    print(f"From a save to its text reaching the model: {percentiles(seconds)}, {slowest}")


def main() -> None:
    print(machine())
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{model.server_port}/v1"
        with (
            scratch_home("context", "kernel", llm_url=url, llm_model="stand-in") as settings,
            http_to(settings, "kernel") as kernel,
        ):
            measure(kernel, settings.home / "skills")


if __name__ == "__main__":
    main()
