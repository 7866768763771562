"""A stand-in for Telegram's Bot API, written from its documents, and the people who write to the bot."""

import email
import itertools
import json
import threading
from dataclasses import dataclass, field

from tests.support.site import Response, Site

TOKEN = "123456:made-up-TOKEN_for-tests"
OWNER, STRANGER = 1001, 2002


class Error(Exception):
    def __init__(self, status, description, **parameters):
        body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}
        self.response = Response(json.dumps(body), status, content_type="application/json")


@dataclass
class Message:
    id: int
    chat: int
    text: str = ""
    entities: list = field(default_factory=list)
    markup: dict = field(default_factory=dict)
    file: tuple | None = None  # its kind, name and bytes
    edits: int = 0

    @property
    def buttons(self):
        return {each["text"]: each["callback_data"] for row in self.markup.get("inline_keyboard", []) for each in row}

    def styled(self, style):
        units = self.text.encode("utf-16-le")
        found = [(each["offset"], each["offset"] + each["length"]) for each in self.entities if each["type"] == style]
        return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in found]


class BotApi(Site):
    """`troubles[method]` lists errors for its next calls. A call that breaks a documented rule goes into `broken`."""

    def __init__(self):
        super().__init__()
        self.sent, self.deleted, self.toasts, self.broken, self.troubles = [], [], {}, [], {}
        self.updates, self.repeats_updates = [], False
        self._ids, self._arrived = itertools.count(100), threading.Condition()
        for name in dir(self):
            if name.startswith("api_"):
                self.add(f"/bot{TOKEN}/{name.removeprefix('api_')}", self._answer)

    # The people

    def write(self, text, sender=OWNER, *, reply_to=None, chat_type="private"):
        chat = {"id": sender if chat_type == "private" else -500, "type": chat_type}
        message = {"message_id": next(self._ids), "date": 1, "from": {"id": sender}, "chat": chat}
        message |= {"text": text} if text else {"voice": {}}
        if reply_to:
            message["reply_to_message"] = {"message_id": reply_to.id, "chat": chat, "text": reply_to.text}
        self._update(message=message)
        return message["message_id"]

    def press(self, message, data, sender=OWNER):
        held = {"message_id": message.id, "date": 1, "chat": {"id": message.chat, "type": "private"}}
        press = {"id": str(next(self._ids)), "from": {"id": sender}, "message": held, "data": data}
        self._update(callback_query=press)
        return press["id"]

    def with_words(self, words):
        return [message for message in self.sent if words in message.text]

    def _update(self, **content):
        with self._arrived:
            self.updates.append({"update_id": next(self._ids), **content})
            self._arrived.notify_all()

    # The bot

    def _answer(self, request):
        method = request.path.rpartition("/")[2]
        try:
            if troubles := self.troubles.get(method):
                raise troubles.pop(0)
            return {"ok": True, "result": getattr(self, f"api_{method}")(**_fields(request))}
        except Error as error:
            return error.response

    def _require(self, holds, rule):
        if not holds:
            self.broken.append(rule)
            raise Error(400, f"Bad Request: {rule}")

    def _check_text(self, text, entities):
        length = len(text.encode("utf-16-le")) // 2
        self._require(text.strip() and length <= 4096, "message is empty or too long")
        self._require(all(0 <= e["offset"] < e["offset"] + e["length"] <= length for e in entities), "bad entity")

    def _keep(self, chat_id, **content):
        self.sent.append(Message(next(self._ids), int(chat_id), **content))
        return {"message_id": self.sent[-1].id}

    def _message(self, chat_id, message_id):
        return next(message for message in self.sent if (message.chat, message.id) == (chat_id, message_id))

    def api_getMe(self):
        return {"id": 123456, "is_bot": True, "first_name": "Hand", "username": "test_hand_bot"}

    def api_setMyCommands(self, commands):
        return True

    def api_getUpdates(self, timeout, allowed_updates, offset=0):
        with self._arrived:
            if not self.repeats_updates:
                self.updates = [update for update in self.updates if update["update_id"] >= offset]
            due = lambda: [update for update in self.updates if update["update_id"] >= offset]  # noqa: E731
            return self._arrived.wait_for(due, min(timeout, 1))

    def api_sendMessage(self, chat_id, text, link_preview_options, entities=(), reply_markup=None):
        self._check_text(text, entities)
        self._require(link_preview_options["is_disabled"], "a preview would open the link")
        buttons = Message(0, 0, markup=reply_markup or {}).buttons
        self._require(all(0 < len(data.encode()) <= 64 for data in buttons.values()), "BUTTON_DATA_INVALID")
        return self._keep(chat_id, text=text, entities=entities, markup=reply_markup or {})

    def api_editMessageText(self, chat_id, message_id, text, link_preview_options, entities=()):
        message = self._message(chat_id, message_id)
        self._check_text(text, entities)
        self._require(text != message.text, "message is not modified")
        message.text, message.entities, message.edits = text, entities, message.edits + 1
        return True

    def api_editMessageReplyMarkup(self, chat_id, message_id, reply_markup):
        self._message(chat_id, message_id).markup = reply_markup
        return True

    def api_sendPhoto(self, chat_id, photo):
        return self._keep(chat_id, file=("photo", *photo))

    def api_sendDocument(self, chat_id, document):
        return self._keep(chat_id, file=("document", *document))

    def api_deleteMessage(self, chat_id, message_id):
        self.deleted.append(message_id)
        return True

    def api_answerCallbackQuery(self, callback_query_id, text):
        self._require(len(text) <= 200 and callback_query_id not in self.toasts, "query is answered, or text too long")
        self.toasts[callback_query_id] = text
        return True


def _fields(request):
    if not (kind := request.headers.get("content-type", "")).startswith("multipart/"):
        return request.json
    parts = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + request.body).get_payload()
    return {
        part.get_param("name", header="content-disposition"): (part.get_filename(), part.get_payload(decode=True))
        if part.get_filename()
        else part.get_payload()
        for part in parts
    }
