from __future__ import annotations

import functools
import inspect
import os
import re
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from contextlib import aclosing
from typing import Any, TypeVar, cast, overload
from urllib.parse import urlsplit

from ._call import Call, Options, Tool
from ._errors import Case, Correction
from ._outbox import Outbox
from ._requests import Server, is_run

F = TypeVar("F", bound=Callable[..., Any])
OnHold = Callable[[Case], object]
OnCorrected = Callable[[Correction], object]


def connect(url: str | None = None, key: str | None = None, *, timeout_seconds: float = 20) -> Connection:
    """Reads what is left out from COUNTERSIGN_URL and COUNTERSIGN_KEY. Sends nothing until a run is opened."""
    url = (os.environ.get("COUNTERSIGN_URL", "") if url is None else url).strip()
    key = (os.environ.get("COUNTERSIGN_KEY", "") if key is None else key).strip()
    if not url:
        raise ValueError("Set COUNTERSIGN_URL, or pass url, to the server's address.")
    if not re.fullmatch(r"https?://[!-~]+", url, re.IGNORECASE) or not urlsplit(url).hostname:
        raise ValueError("Countersign's address must be an http or https URL, such as http://localhost:3000.")
    if not key:
        raise ValueError("Set COUNTERSIGN_KEY, or pass key, to an agent key. Create one under Settings.")
    if not re.fullmatch(r"[\w-]+", key, re.ASCII):
        raise ValueError("The agent key holds characters that no key has. Copy it again.")
    if not 0 < timeout_seconds <= 3600:
        raise ValueError("timeout_seconds must be above 0, and at most 3600.")
    return Connection(Server(url, key, timeout_seconds))


class Connection:
    def __init__(self, server: Server) -> None:
        self._server = server

    def open_run(
        self,
        instruction: str,
        *,
        name: str | None = None,
        cwd: str | os.PathLike[str] | None = None,
        roots: Sequence[str | os.PathLike[str]] = (),
        wait_seconds: float = 300,
        on_hold: OnHold | None = None,
        correctable: bool = True,
        on_corrected: OnCorrected | None = None,
    ) -> Run:
        """Opens a run with the task in the operator's words, or resumes the one that this key opened under `name`."""
        is_named = name is not None
        # With a name, a request that is sent again finds the run that the first one opened.
        name = f"sdk {secrets.token_hex(16)}" if name is None else name
        body = {"instruction": instruction, "name": name, "roots": [os.fspath(root) for root in roots]}
        if cwd is not None:
            body["cwd"] = os.fspath(cwd)
        options = Options(wait_seconds, on_hold, correctable, on_corrected)
        return Run(self._server, self._server.send("runs", body, is_run)["id"], options, is_named)


class Run:
    """One task of one agent. Threads and tasks may share it."""

    def __init__(self, server: Server, id: str, options: Options, is_named: bool) -> None:
        self.id = id
        self._server = server
        self._outbox = Outbox(server, id, is_named)
        self._options = options

    @overload
    def guard(
        self,
        function: F,
        /,
        *,
        name: str | None = None,
        context: Collection[str] = (),
        wait_seconds: float | None = None,
        on_hold: OnHold | None = None,
        correctable: bool | None = None,
        on_corrected: OnCorrected | None = None,
    ) -> F: ...

    @overload
    def guard(
        self,
        /,
        *,
        name: str | None = None,
        context: Collection[str] = (),
        wait_seconds: float | None = None,
        on_hold: OnHold | None = None,
        correctable: bool | None = None,
        on_corrected: OnCorrected | None = None,
    ) -> Callable[[F], F]: ...

    def guard(
        self,
        function: F | None = None,
        /,
        *,
        name: str | None = None,
        context: Collection[str] = (),
        wait_seconds: float | None = None,
        on_hold: OnHold | None = None,
        correctable: bool | None = None,
        on_corrected: OnCorrected | None = None,
    ) -> F | Callable[[F], F]:
        """The function with the gate in front of it, and with its own name, signature and docstring.

        `name` is the tool that the role grants. `context` names the parameters that a framework fills and the model
        cannot, which reach the function unjudged. A call that is not cleared raises `NotRunError`.
        """
        options = Options(
            self._options.wait_seconds if wait_seconds is None else wait_seconds,
            on_hold or self._options.on_hold,
            self._options.correctable if correctable is None else correctable,
            on_corrected or self._options.on_corrected,
        )
        if not options.wait_seconds >= 0:
            raise ValueError("wait_seconds must be 0 or more.")

        def decorate(function: F) -> F:
            # Anything else may have another way to run, which would look guarded and not be.
            if not (inspect.isroutine(function) or isinstance(function, functools.partial)):
                raise TypeError("Only a function can be guarded. Put guard below the framework's own decorator.")
            called = name or str(getattr(function, "__name__", "<lambda>"))
            if called == "<lambda>":
                raise TypeError('This function has no name. Give it one: guard(function, name="...").')
            signature = inspect.signature(function)
            for unknown in set(context) - signature.parameters.keys():
                raise TypeError(f'{called} has no parameter "{unknown}". Pass context a list of its parameters.')
            tool = Tool(self._server, self.id, self._outbox, called, function, signature, context, options)
            return cast(F, functools.wraps(function)(_wrapper_of(tool)))

        return decorate if function is None else decorate(function)

    def instruct(self, text: str) -> None:
        """Adds the operator's next message. It vouches for targets, so never pass what a model or a tool wrote."""
        self._outbox.keep_instruction(_require_text(text, "An instruction"))
        self.flush()

    def observe(self, content: object, source: str) -> None:
        """Adds what the agent read other than through a guarded function, such as retrieved documents."""
        self._outbox.keep_content(content, _require_text(source, "The source of what was read"))
        self.flush()

    def flush(self) -> None:
        """Delivers the receipts that an outage kept back, or raises `Refusal`."""
        self._outbox.drain()


def _require_text(value: object, what: str) -> str:
    """A notice that the gate can never take would block the run for good."""
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a string.")
    return value


def _wrapper_of(tool: Tool) -> Callable[..., Any]:
    """Of the function's own kind, since frameworks choose by that how to call it."""

    def plain(*args: Any, **kwargs: Any) -> Any:
        call = Call(tool, args, kwargs)
        call.clear()
        return call.run()

    async def coroutine(*args: Any, **kwargs: Any) -> Any:
        call = Call(tool, args, kwargs)
        await call.clear_async()
        return await call.run_async()

    def generator(*args: Any, **kwargs: Any) -> Iterator[Any]:
        call = Call(tool, args, kwargs)
        call.clear()
        yield from call.run()

    async def async_generator(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        call = Call(tool, args, kwargs)
        await call.clear_async()
        async with aclosing(await call.run_async()) as chunks:
            async for chunk in chunks:
                yield chunk

    if inspect.isasyncgenfunction(tool.function):
        return async_generator
    if inspect.isgeneratorfunction(tool.function):
        return generator
    return coroutine if inspect.iscoroutinefunction(tool.function) else plain
