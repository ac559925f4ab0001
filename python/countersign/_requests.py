from __future__ import annotations

import json
import time
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from ._errors import Refusal

RETRY_AFTER_SECONDS = (0.2, 0.8)
RATE_RETRIES = 2
# A long text gets more time, since the server scans it.
BYTES_A_SECOND = 100_000
STATUSES = ("allowed", "held", "denied", "rejected", "expired", "halted")

Answer = dict[str, Any]


def is_done(answer: Answer) -> bool:
    return answer.get("ok") is True


def is_run(answer: Answer) -> bool:
    return isinstance(answer.get("id"), str)


def is_case(answer: Answer) -> bool:
    findings = answer.get("findings")
    return (
        all(isinstance(answer.get(name), str) for name in ("id", "url", "tool", "says"))
        and answer.get("status") in STATUSES
        and isinstance(answer.get("approvals"), int)
        and isinstance(findings, list)
        and all(isinstance(one, dict) and {"rule", "effect", "message"} <= one.keys() for one in findings)
    )


class Server:
    """It follows no redirect and uses no proxy, so the key goes only to the address that was named."""

    def __init__(self, url: str, key: str, seconds: float) -> None:
        self.seconds = seconds
        self._address = urlsplit(url)
        self._port = self._address.port
        self._where = f"The server at {url}"
        self._key = key

    def send(self, path: str, body: Answer | None, fits: Callable[[Answer], bool], repeats: bool = True) -> Answer:
        """Every failure is a `Refusal`. `repeats` says that the request does no harm if it arrives twice."""
        data = None if body is None else encode(body)
        allowed = self.seconds + len(data or b"") // BYTES_A_SECOND
        deadline = time.monotonic() + allowed
        delays, rate_retries = list(RETRY_AFTER_SECONDS if repeats else ()), RATE_RETRIES
        while True:
            try:
                answer = self._once(path, data, allowed)
                if fits(answer):
                    return answer
                raise Refusal("unavailable", f"{self._where} answered, and not as Countersign.")
            except Refusal as refusal:
                # Nothing was done, so any request can be sent again.
                if refusal.code == "rate_limited" and rate_retries > 0:
                    rate_retries, delay = rate_retries - 1, refusal.retry_after
                elif refusal.is_transient and delays:
                    delay = delays.pop(0)
                else:
                    raise
                if time.monotonic() + delay >= deadline:
                    raise
                time.sleep(delay)

    def _once(self, path: str, data: bytes | None, seconds: float) -> Answer:
        kind = HTTPSConnection if self._address.scheme == "https" else HTTPConnection
        connection = kind(self._address.hostname or "", self._port or kind.default_port, timeout=seconds)
        headers = {"authorization": f"Bearer {self._key}", "content-type": "application/json"}
        try:
            target = f"{self._address.path.rstrip('/')}/api/v1/{path}"
            connection.request("GET" if data is None else "POST", target, data, headers)
            response = connection.getresponse()
            text = response.read()
        except TimeoutError as error:
            raise Refusal("unavailable", f"{self._where} gave no answer within {seconds:g} seconds.") from error
        except (OSError, HTTPException) as error:
            raise Refusal("unavailable", f"{self._where} cannot be reached ({type(error).__name__}).") from error
        finally:
            connection.close()

        try:
            answer = json.loads(text)
        except ValueError:
            answer = None
        if isinstance(answer, dict) and 200 <= response.status < 300:
            return answer
        said = answer.get("error") if isinstance(answer, dict) else None
        if not isinstance(said, dict) or not all(isinstance(said.get(name), str) for name in ("code", "message")):
            raise Refusal("unavailable", f"{self._where} answered {response.status}, and not as Countersign.")
        wait = response.getheader("retry-after", "")
        raise Refusal(said["code"], said["message"], int(wait) if wait.isdecimal() else 1)


def encode(value: object) -> bytes:
    """Half a surrogate pair stays a JSON escape, for the server to refuse in an action and mend in a text."""
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode(errors="backslashreplace")
