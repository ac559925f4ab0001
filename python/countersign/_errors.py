from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

NotRunReason = Literal["held", "denied", "rejected", "halted", "expired", "spent", "unavailable", "refused"]

# A case as the API gives it.
View = dict[str, Any]


@dataclass(frozen=True)
class Finding:
    rule: str
    effect: Literal["note", "hold", "deny", "halt"]
    message: str


@dataclass(frozen=True)
class Case:
    """It leaves out the capability, since errors get logged and shown to models."""

    id: str
    url: str
    tool: str
    says: str
    approvals: int
    findings: tuple[Finding, ...]
    # Where a person rejected it in favour of other arguments: those that they changed.
    correction: dict[str, Any] | None = None


@dataclass(frozen=True)
class Correction:
    """A call that runs with other arguments than it was given. `message` is written for a model."""

    case: Case
    args: dict[str, Any]
    message: str


def case_of(view: View) -> Case:
    findings = tuple(Finding(one["rule"], one["effect"], one["message"]) for one in view["findings"])
    changes = (view.get("correction") or {}).get("args")
    return Case(view["id"], view["url"], view["tool"], view["says"], view["approvals"], findings, changes)


class Refusal(Exception):
    """The server said no, with one of the API's error codes. One that cannot be reached is `unavailable`."""

    def __init__(self, code: str, message: str, retry_after: float = 1) -> None:
        super().__init__(code, message)
        self.code = code
        self.retry_after = retry_after

    def __str__(self) -> str:
        return str(self.args[1])

    @property
    def is_transient(self) -> bool:
        return self.code in ("unavailable", "internal", "rate_limited")


class NotRunError(Exception):
    """The function was not called. The message is written for a model: it says so, and why, and what to do next."""

    def __init__(self, reason: NotRunReason, message: str, case: Case | None = None) -> None:
        super().__init__(reason, message)
        self.reason: NotRunReason = reason
        self.case = case

    def __str__(self) -> str:
        return str(self.args[1])


class WithheldError(Exception):
    """The function ran in a named run, and the gate could not record its result. Show a model only the message.

    `result` is what the function returned, or else what it raised, and `ok` says which.
    """

    def __init__(self, message: str, case: Case | None = None, ok: bool = False, result: Any = None) -> None:
        super().__init__(message)
        self.case = case
        self.ok = ok
        self.result = result
