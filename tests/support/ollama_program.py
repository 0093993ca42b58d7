"""A stand-in for `ollama serve`: its version, show, pull and chat routes."""

import json
import os
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MODELS = Path(os.environ["OLLAMA_MODELS"])


class Ollama(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200, json.dumps({"version": "0.24.0"}))

    def do_POST(self):
        model = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["model"]
        if self.path == "/api/pull":
            self.reply(200, "".join(f"{json.dumps(news)}\n" for news in pull(model)))
        elif not (MODELS / model).exists():
            self.reply(404, json.dumps({"error": f"model '{model}' not found"}))
        elif self.path == "/api/show":
            self.reply(200, "{}")
        else:
            chunk = {"id": "c", "choices": [{"index": 0, "delta": {"content": "Hello."}}]}
            self.reply(200, f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")

    def reply(self, status, text):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())


def pull(model):
    yield {"status": "pulling manifest"}
    if model == "unknown":
        yield {"error": "pull model manifest: file does not exist"}
        return
    yield {"status": "pulling 1a", "digest": "sha256:1a", "total": 100}
    yield {"status": "pulling 1a", "digest": "sha256:1a", "total": 100, "completed": 60}
    if model != "cut-off":
        MODELS.mkdir(parents=True, exist_ok=True)
        (MODELS / model).touch()
        yield {"status": "success"}


subprocess.Popen(["sleep", "600"])  # As the child that holds the model.
host, _, port = os.environ["OLLAMA_HOST"].removeprefix("http://").partition(":")
ThreadingHTTPServer((host, int(port)), Ollama).serve_forever()
