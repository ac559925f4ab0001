from __future__ import annotations

import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ._errors import Refusal, View
from ._requests import Server, encode, is_case, is_done
from ._values import MAX_BODY_BYTES, joined, pieces_of, result_of, text_of

MAX_SOURCE_CHARS = 2000
RECONNECT_SECONDS = 0.5


@dataclass(eq=False)
class Stream:
    """`told` counts the chunks that the gate has been sent."""

    tool: str
    chunks: list[Any] = field(default_factory=list)
    told: int = 0


@dataclass
class _Notice:
    path: str
    body: dict[str, Any]
    # Only for a receipt.
    tool: str | None = None


class Outbox:
    """What the model has been told and the server has yet to take, in order. No call is cleared while any waits."""

    def __init__(self, server: Server, run: str, is_named: bool) -> None:
        self.is_named = is_named
        self.streams: set[Stream] = set()
        self._server = server
        self._run = run
        self._waiting: deque[_Notice] = deque()
        self._sending = threading.Lock()

    def keep_instruction(self, words: str) -> None:
        self._waiting.extend([_Notice(f"runs/{self._run}/instructions", {"text": text}) for text in pieces_of(words)])

    def keep_content(self, content: Any, source: str) -> None:
        self._waiting.extend([self._content(text, source) for text in pieces_of(text_of(content))])

    def keep_receipt(self, view: View, ok: bool, value: Any) -> None:
        result, rest = result_of(value), list[str]()
        if len(encode(result)) >= MAX_BODY_BYTES - 1024:
            result, *rest = pieces_of(text_of(result))
        receipt = _Notice(f"cases/{view['id']}/receipt", {"ok": ok, "result": result}, view["tool"])
        self._waiting.extend([receipt, *(self._content(text, view["tool"]) for text in rest)])

    def drain(self) -> None:
        """Raises at the first that cannot be sent, and keeps it."""
        with self._sending:
            for stream in self.streams.copy():
                unsent = stream.chunks[stream.told :]
                stream.told += len(unsent)
                if unsent:
                    self.keep_content(joined(unsent), stream.tool)
            # Those that come later are not waited for, so a busy run cannot starve a call.
            for _ in range(len(self._waiting)):
                self._send(self._waiting[0])
                self._waiting.popleft()

    def drain_within(self, seconds: float) -> None:
        """Goes on trying through an outage, and raises the last fault once time is up."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                return self.drain()
            except Refusal as refusal:
                if not refusal.is_transient or time.monotonic() >= deadline:
                    raise
            time.sleep(RECONNECT_SECONDS)

    def drain_later(self) -> None:
        """Its thread keeps a process that has nothing else to do from ending at once."""

        def work() -> None:
            with suppress(Refusal):
                self.drain_within(self._server.seconds)

        threading.Thread(target=work, daemon=False).start()

    def _content(self, text: str, source: str) -> _Notice:
        return _Notice(f"runs/{self._run}/observations", {"text": text, "source": source[:MAX_SOURCE_CHARS]})

    def _send(self, notice: _Notice) -> None:
        try:
            self._server.send(notice.path, notice.body, is_done if notice.tool is None else is_case)
        except Refusal as refusal:
            # A conflict means that an earlier attempt arrived.
            if notice.tool is None or refusal.code not in ("conflict", "not_found"):
                raise
            # The server was restored from a backup that lacks the case. The model still read the result.
            if refusal.code == "not_found":
                for text in pieces_of(text_of(notice.body["result"])):
                    self._send(self._content(text, notice.tool))
