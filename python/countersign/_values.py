"""Arguments and results as JSON. An argument must come through whole, and a result must come through somehow."""

from __future__ import annotations

import dataclasses
import datetime
import math
from collections import deque
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from ._requests import encode

MAX_BODY_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 64
# The gate reads numbers as JavaScript does.
MAX_INTEGER = 2**53 - 1
# JSON spends at most six bytes on a character, so this many always fit in a request.
PIECE_CHARS = MAX_BODY_BYTES // 7
# A target or a phrase that one piece cuts in two is whole in the next.
OVERLAP_CHARS = 2048


def fields_of(value: Any) -> dict[str, Any] | None:
    """Of a dataclass or a Pydantic model: what the function would see, whatever its serialisers leave out."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return dict(value) if hasattr(type(value), "model_fields") else None


def _simpler(value: Any) -> Any:
    """One step towards JSON, for what frameworks make of a model's arguments."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, (PurePath, UUID)):
        return str(value)
    if isinstance(value, Decimal) and value.is_finite() and Decimal(repr(float(value))) == value:
        return float(value)
    fields = fields_of(value)
    return value if fields is None else fields


def judged(value: Any, path: tuple[str, ...]) -> Any:
    """Refuses what JSON would drop or change, since the function would then act on something that nobody saw."""
    if len(path) > MAX_DEPTH:
        raise TypeError(f"Arguments may nest at most {MAX_DEPTH} deep.")
    value = _simpler(value)
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, int) and abs(value) <= MAX_INTEGER or isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, (list, tuple, set, frozenset)):
        return [judged(item, (*path, str(at))) for at, item in enumerate(value)]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: judged(item, (*path, key)) for key, item in value.items()}
    raise TypeError(f'The argument "{".".join(path)}" is not JSON, so it cannot be judged. Pass plain data.')


def _read(value: Any, above: tuple[int, ...] = ()) -> Any:
    if id(value) in above:
        return "[circular]"
    above = (*above, id(value))
    value = _simpler(value)
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, int) and abs(value) <= MAX_INTEGER or isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, (bytes, bytearray)):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return f"[binary content, {len(value)} bytes, not kept]"
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"
    if len(above) < MAX_DEPTH - 2:
        if isinstance(value, Mapping):
            fields = {str(key): _read(item, above) for key, item in value.items()}
            # Keys such as 1 and "1" would hide one another.
            return fields if len(fields) == len(value) else [_read(pair, above) for pair in value.items()]
        if isinstance(value, (list, tuple, Set, deque)):
            return [_read(item, above) for item in value]
    # Frameworks show a model this of any other object.
    return str(value)


def result_of(value: Any) -> Any:
    """Never raises: the function has run, and is owed a receipt whatever it returned."""
    try:
        return _read(value)
    except Exception as error:
        return f"[no JSON form: {type(error).__name__}]"


def text_of(value: Any) -> str:
    result = result_of(value)
    return result if isinstance(result, str) else encode(result).decode()


def pieces_of(text: str) -> list[str]:
    starts = range(0, max(1, len(text) - OVERLAP_CHARS), PIECE_CHARS - OVERLAP_CHARS)
    return [text[start : start + PIECE_CHARS] for start in starts]


def joined(chunks: Iterable[Any]) -> Any:
    """What a stream gave, as one value. Text and bytes are joined, since a chunk can end in the middle of a word."""
    every = list(chunks)
    if all(isinstance(chunk, str) for chunk in every):
        return "".join(every)
    return b"".join(every).decode(errors="replace") if all(isinstance(chunk, bytes) for chunk in every) else every
