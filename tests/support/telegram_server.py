"""A stand-in for Telegram's Bot API that enforces its limits."""

import asyncio
import itertools
import json
import math
import time
from collections import defaultdict

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

OWNER = 4242
GROUP = -100
BOT = {"id": 7001, "is_bot": True, "first_name": "Annie", "username": "invented_annie_bot"}

_DATE = 1_772_422_200
_STYLES = {"bold", "italic", "strikethrough", "underline", "code", "pre", "blockquote", "spoiler"}
_SHOWN = ("text", "entities", "reply_markup")


class _Refusal(Exception):
    def __init__(self, description, status=400, **extra):
        body = {"ok": False, "error_code": status, "description": description, **extra}
        self.response = JSONResponse(body, status)


def _check_text(text, entities, limit):
    units = text.encode("utf-16-le")
    if len(units) > 2 * limit:
        raise _Refusal("Bad Request: message is too long")
    if len(entities) > 100:
        raise _Refusal("Bad Request: ENTITIES_TOO_LONG")
    for entity in entities:
        start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
        cuts_a_pair = any(
            units[at + 1 : at + 2] in (b"\xdc", b"\xdd", b"\xde", b"\xdf") for at in (start, end)
        )
        if entity["type"] not in _STYLES or not 0 <= start < end <= len(units) or cuts_a_pair:
            raise _Refusal("Bad Request: can't parse entities")


def _check_keyboard(fields):
    rows = keyboard(fields)
    if sum(map(len, rows)) > 100 or any(len(row) > 8 for row in rows):
        raise _Refusal("Bad Request: REPLY_MARKUP_TOO_LONG")
    if not all(1 <= len(key["callback_data"].encode()) <= 64 for row in rows for key in row):
        raise _Refusal("Bad Request: BUTTON_DATA_INVALID")


def keyboard(message):
    return json.loads(message.get("reply_markup", "{}")).get("inline_keyboard", [])


def labels(message):
    return [[key["text"] for key in row] for row in keyboard(message)]


def words(message):
    return message.get("text", message.get("caption", ""))


class TelegramServer:
    token = "7001:stand-in-token"

    def __init__(self):
        self.unconfirmed = []
        self.sent = []
        """The fields of each message, as its latest edit left them."""
        self.calls = []
        self.faults = defaultdict(list)
        """For a method, the statuses to answer its next calls with; None lets one through."""
        self.blocked = set()
        self.burst = 20
        """How many messages and edits a chat takes at once. It regains one a second."""
        self.throttled = 0
        self.menus = {}
        self.answered_taps = []
        self.next_id = 41
        self._files = {}
        self._message_ids = itertools.count(1)
        self._busy_until = defaultdict(float)
        self.app = FastAPI()
        self.app.post("/bot{token}/{method}")(self._call)
        self.app.get("/file/bot{token}/{path}")(self._download)

    def receive(self, text=None, *, sender=OWNER, chat_type="private", kind="message", **fields):
        message = {
            "message_id": self.next_id,
            "date": _DATE,
            "chat": {"id": sender if chat_type == "private" else GROUP, "type": chat_type},
            "from": {"id": sender, "is_bot": False, "first_name": "Invented"},
            **({"text": text} if text else {}),
            **fields,
        }
        return self._update(kind, message)

    def receive_voice(self, sound, **fields):
        return self.receive(voice=self.file(sound, duration=3) | fields)

    def file(self, content, **fields):
        file_id = f"file{len(self._files)}"
        self._files[file_id] = content
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(content), **fields}

    def reply_to(self, message, text, **fields):
        return self.receive(text, reply_to_message=self._as_message(message), **fields)

    def tap(self, message, label, sender=OWNER):
        [key] = [key for row in keyboard(message) for key in row if key["text"] == label]
        query = {
            "id": str(self.next_id),
            "from": {"id": sender, "is_bot": False, "first_name": "Invented"},
            "chat_instance": "1",
            "message": self._as_message(message),
            "data": key["callback_data"],
        }
        return self._update("callback_query", query)

    def to(self, chat):
        return [message for message in self.sent if message["chat_id"] == str(chat)]

    def texts(self, chat=None):
        return [words(message) for message in (self.sent if chat is None else self.to(chat))]

    def _update(self, kind, content):
        update = {"update_id": self.next_id, kind: content}
        self.next_id += 1
        self.unconfirmed.append(update)
        return update

    def _as_message(self, message):
        chat = int(message["chat_id"])
        return {
            "message_id": message["message_id"],
            "date": _DATE,
            "chat": {"id": chat, "type": "private" if chat > 0 else "group"},
            "from": BOT,
            "text" if "text" in message else "caption": words(message).strip(),
            "reply_markup": {"inline_keyboard": keyboard(message)},
        }

    async def _call(self, token: str, method: str, request: Request):
        try:
            if token != self.token:
                raise _Refusal("Unauthorized", 401)
            self.calls.append(method)
            async with request.form() as form:
                fields = {k: v if isinstance(v, str) else await v.read() for k, v in form.items()}
            if self.faults[method] and (status := self.faults[method].pop(0)):
                retry = {"parameters": {"retry_after": 1}} if status == 429 else {}
                raise _Refusal("stand-in fault", status, **retry)
            result = await getattr(self, f"_{method.lower()}", self._accept)(fields)
        except _Refusal as refusal:
            return refusal.response
        return {"ok": True, "result": result}

    def _admit(self, fields):
        chat, now = int(fields["chat_id"]), time.monotonic()
        if chat in self.blocked:
            raise _Refusal("Forbidden: bot was blocked by the user", 403)
        seconds = 1 if chat > 0 else 3
        busy_until = max(self._busy_until[chat], now) + seconds
        if (wait := busy_until - now - self.burst * seconds) > 0.001:
            self.throttled += 1
            raise _Refusal("Too Many Requests", 429, parameters={"retry_after": math.ceil(wait)})
        self._busy_until[chat] = busy_until
        _check_keyboard(fields)

    def _post(self, fields):
        self._admit(fields)
        self.sent.append(fields | {"message_id": next(self._message_ids)})
        return self._as_message(self.sent[-1])

    def _edit(self, fields, shown):
        number = int(fields["message_id"])
        found = (one for one in self.to(fields["chat_id"]) if one["message_id"] == number)
        if (message := next(found, None)) is None:
            raise _Refusal("Bad Request: message to edit not found")
        if all(message.get(name) == fields.get(name) for name in shown):
            raise _Refusal("Bad Request: message is not modified")
        self._admit(fields)
        for name in shown:
            message.pop(name, None)
        message |= {name: fields[name] for name in shown if name in fields}
        return self._as_message(message)

    async def _accept(self, _fields):
        return True

    async def _getme(self, _fields):
        return BOT

    async def _getupdates(self, fields):
        offset = int(fields.get("offset", 0))
        self.unconfirmed = [update for update in self.unconfirmed if update["update_id"] >= offset]
        deadline = time.monotonic() + min(float(fields.get("timeout", 0)), 0.2)
        while not self.unconfirmed and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        self.unconfirmed = [update for update in self.unconfirmed if update["update_id"] >= offset]
        return self.unconfirmed[:100]

    async def _setmycommands(self, fields):
        commands = {one["command"]: one["description"] for one in json.loads(fields["commands"])}
        if not all(len(name) <= 32 and 1 <= len(does) <= 256 for name, does in commands.items()):
            raise _Refusal("Bad Request: BOT_COMMAND_INVALID")
        self.menus[json.loads(fields.get("scope", "{}")).get("chat_id")] = list(commands)
        return True

    async def _answercallbackquery(self, fields):
        self.answered_taps.append(fields["callback_query_id"])
        return True

    async def _sendmessage(self, fields):
        return self._post(_with_text(fields))

    async def _editmessagetext(self, fields):
        return self._edit(_with_text(fields), _SHOWN)

    async def _editmessagereplymarkup(self, fields):
        return self._edit(fields, ["reply_markup"])

    async def _deletemessage(self, fields):
        self.sent[:] = [one for one in self.sent if one["message_id"] != int(fields["message_id"])]
        return True

    async def _sendphoto(self, fields):
        if len(fields["photo"]) > 10_000_000 or not fields["photo"].startswith(
            (b"\x89PNG", b"\xff\xd8")
        ):
            raise _Refusal("Bad Request: IMAGE_PROCESS_FAILED")
        return self._post(_with_caption(fields))

    async def _sendvoice(self, fields):
        if not (fields["voice"].startswith(b"OggS") and b"OpusHead" in fields["voice"][:100]):
            raise _Refusal("Bad Request: wrong type of the file")
        return self._post(_with_caption(fields))

    async def _getfile(self, fields):
        file_id = fields["file_id"]
        if len(self._files[file_id]) > 20_000_000:
            raise _Refusal("Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}

    async def _download(self, token: str, path: str):
        return Response(self._files[path]) if token == self.token else Response(status_code=401)


def _with_text(fields):
    if not fields.get("text", "").strip():
        raise _Refusal("Bad Request: message text is empty")
    _check_text(fields["text"], json.loads(fields.get("entities", "[]")), 4096)
    return fields


def _with_caption(fields):
    _check_text(fields.get("caption", ""), json.loads(fields.get("caption_entities", "[]")), 1024)
    return fields
