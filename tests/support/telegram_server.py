"""A stand-in for Telegram's Bot API that enforces its limits."""

import asyncio
import time
from collections import defaultdict

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

OWNER = 4242


def _error(status, description, **extra):
    return JSONResponse(
        {"ok": False, "error_code": status, "description": description, **extra}, status
    )


class TelegramServer:
    token = "7001:stand-in-token"

    def __init__(self):
        self.unconfirmed = []
        self.sent = []
        self.calls = []
        self.faults = defaultdict(list)
        """For a method, the statuses to answer its next calls with; None lets one through."""
        self.next_id = 41
        self._files = {}
        self.app = FastAPI()
        self.app.post("/bot{token}/{method}")(self._call)
        self.app.get("/file/bot{token}/{path}")(self._download)

    def receive(self, text=None, *, sender=OWNER, chat_type="private", kind="message", **fields):
        message = {
            "message_id": self.next_id,
            "date": 1_772_422_200,
            "chat": {"id": sender if chat_type == "private" else -100, "type": chat_type},
            "from": {"id": sender, "is_bot": False, "first_name": "Invented"},
            **({"text": text} if text else {}),
            **fields,
        }
        update = {"update_id": self.next_id, kind: message}
        self.next_id += 1
        self.unconfirmed.append(update)
        return update

    def receive_voice(self, sound, **fields):
        file_id = f"voice{len(self._files)}"
        self._files[file_id] = sound
        voice = {
            "file_id": file_id,
            "file_unique_id": file_id,
            "duration": 3,
            "file_size": len(sound),
        }
        return self.receive(voice=voice | fields)

    def texts(self):
        return [message["text"] for message in self.sent]

    async def _call(self, token: str, method: str, request: Request):
        if token != self.token:
            return _error(401, "Unauthorized")
        self.calls.append(method)
        fields = dict(await request.form())
        if self.faults[method] and (status := self.faults[method].pop(0)):
            retry = {"parameters": {"retry_after": 1}} if status == 429 else {}
            return _error(status, "stand-in fault", **retry)
        result = await getattr(self, f"_{method.lower()}", self._accept)(fields)
        return result if isinstance(result, Response) else {"ok": True, "result": result}

    async def _accept(self, _fields):
        return True

    async def _getme(self, _fields):
        return {"id": 7001, "is_bot": True, "first_name": "Annie", "username": "invented_annie_bot"}

    async def _getupdates(self, fields):
        offset = int(fields.get("offset", 0))
        self.unconfirmed = [update for update in self.unconfirmed if update["update_id"] >= offset]
        deadline = time.monotonic() + min(float(fields.get("timeout", 0)), 0.2)
        while not self.unconfirmed and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        self.unconfirmed = [update for update in self.unconfirmed if update["update_id"] >= offset]
        return self.unconfirmed[:100]

    async def _sendmessage(self, fields):
        text = fields.get("text", "")
        if not text.strip():
            return _error(400, "Bad Request: message text is empty")
        if len(text.encode("utf-16-le")) > 2 * 4096:
            return _error(400, "Bad Request: message is too long")
        self.sent.append(fields)
        chat = {"id": int(fields["chat_id"]), "type": "private"}
        return {"message_id": len(self.sent), "date": 1_772_422_200, "chat": chat, "text": text}

    async def _getfile(self, fields):
        file_id = fields["file_id"]
        if len(self._files[file_id]) > 20_000_000:
            return _error(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}

    async def _download(self, token: str, path: str):
        return Response(self._files[path]) if token == self.token else _error(401, "Unauthorized")
