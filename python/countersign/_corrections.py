"""An approver may correct a held call's arguments. The corrected call has a case of its own."""

from __future__ import annotations

import dataclasses
import datetime
import json
import re
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from ._errors import View
from ._explanations import closer_of
from ._values import fields_of

MARKER = re.compile(r"\[credential:[a-z][a-z\d-]{0,39}:[\da-f]{16}\]")
MAX_VALUE_CHARS = 2000


def changes_in(view: View, sent: dict[str, Any]) -> dict[str, Any]:
    """The server never keeps a credential, so each marker is replaced by what the caller sent in its place."""
    secrets: dict[str, str] = {}

    # A wrong reading runs nothing: the server masks the call again, and compares.
    def collect(masked: Any, given: Any) -> None:
        if isinstance(masked, dict) and isinstance(given, dict):
            for name, item in masked.items():
                collect(item, given.get(name))
        elif isinstance(masked, list) and isinstance(given, list):
            for pair in zip(masked, given):
                collect(*pair)
        elif isinstance(masked, str) and isinstance(given, (str, int)):
            found = re.fullmatch("(.+?)".join(map(re.escape, MARKER.split(masked))), str(given), re.DOTALL)
            secrets.update(zip(MARKER.findall(masked), found.groups() if found else ()))

    def restore(value: Any) -> Any:
        if isinstance(value, str):
            return MARKER.sub(lambda marker: secrets.get(marker[0], marker[0]), value)
        if isinstance(value, list):
            return [restore(item) for item in value]
        return {name: restore(item) for name, item in value.items()} if isinstance(value, dict) else value

    collect(view["correction"]["was"], sent)
    return dict(restore(view["correction"]["args"]))


def like(old: Any, new: Any) -> Any:
    """A corrected value, of the type that the function was given in its place."""
    kind: Any = type(old)
    fields = fields_of(old)
    if new is None:
        return None
    if fields is not None:
        values = like(fields, new)
        return dataclasses.replace(old, **values) if dataclasses.is_dataclass(kind) else kind.model_validate(values)
    if isinstance(old, (Enum, PurePath, UUID)):
        return kind(new)
    if isinstance(old, Decimal):
        return kind(str(new))
    if isinstance(old, (datetime.date, datetime.time)):
        return kind.fromisoformat(new)
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: like(old.get(name), item) for name, item in new.items()}
    if isinstance(old, (list, tuple, set, frozenset)) and isinstance(new, list):
        models = list(old) or [None]
        items = [like(models[min(at, len(models) - 1)], item) for at, item in enumerate(new)]
        return kind(*items) if hasattr(old, "_fields") else kind(items)
    return new


def told_of(view: View, earlier: str) -> str:
    def shown(value: Any) -> str:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return text if len(text) <= MAX_VALUE_CHARS else f"{text[:MAX_VALUE_CHARS]}…"

    changes = ", ".join(f"{name} = {shown(value)}" for name, value in view["correction"]["args"].items())
    before = f"{earlier}\nThen " if earlier else ""
    return (
        f"{before}{closer_of(view)} CHANGED this call through Countersign, to {changes}. "
        f"The call that you made did not run: this answer is for the changed one. Case: {view['correction']['url']}"
    )


def with_correction(result: Any, told: str) -> Any:
    """A result that tells a model that the call was changed, in the result's own shape where that has room."""
    if not told:
        return result
    if isinstance(result, str):
        return f"{result}\n\n{told}"
    has_room = type(result) is dict and "correction" not in result
    return {**result, "correction": told} if has_room else {"result": result, "correction": told}


def add_correction(error: BaseException, told: str) -> None:
    if told and isinstance(error, Exception):
        is_text = len(error.args) == 1 and isinstance(error.args[0], str)
        error.args = (f"{error.args[0]}\n\n{told}",) if is_text else (*error.args, told)
