"""One call's way through the gate: propose, wait, redeem, run, report."""

from __future__ import annotations

import asyncio
import copy
import inspect
import textwrap
import threading
import time
from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from ._corrections import add_correction, changes_in, like, told_of, with_correction
from ._errors import Case, Correction, Refusal, View, case_of
from ._explanations import not_cleared, not_run, withheld
from ._outbox import RECONNECT_SECONDS, Outbox, Stream
from ._requests import Server, encode, is_case, is_done
from ._values import MAX_BODY_BYTES, joined, judged

T = TypeVar("T")

MAX_DESCRIPTION_CHARS = 2000
# Leaves room for the capability, so that what was cleared can also be redeemed.
MAX_ARGUMENT_BYTES = MAX_BODY_BYTES - 8192


@dataclass(frozen=True)
class Options:
    wait_seconds: float
    on_hold: Callable[[Case], object] | None
    correctable: bool
    on_corrected: Callable[[Correction], object] | None


@dataclass(frozen=True)
class Tool:
    server: Server
    run: str
    outbox: Outbox
    name: str
    function: Callable[..., Any]
    signature: inspect.Signature
    context: Collection[str]
    options: Options


async def in_thread(work: Callable[[], T]) -> T:
    """Not in the loop's own pool, which a few held calls would fill."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def settle() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=settle, daemon=True).start()
    return await asyncio.wrap_future(future)


async def _settled(value: object) -> Any:
    return await value if inspect.isawaitable(value) else value


def _require_done(value: object) -> None:
    if inspect.iscoroutine(value):
        value.close()
        raise TypeError("A function that is not async needs an on_hold and an on_corrected that are not async.")


class Call:
    def __init__(self, tool: Tool, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self._tool = tool
        self._view: View = {}
        self._deadline = 0.0
        self._follows = self._told = ""
        self._cancelled = threading.Event()
        # Held while the capability is spent, so that a cancellation learns whether it was.
        self._spending = threading.Lock()
        self._spent = False
        self._outcome: tuple[bool, Any] = (False, None)
        try:
            self._bound = tool.signature.bind(*args, **kwargs)
            self._args = self._snapshot()
        except TypeError as error:
            raise not_run(error) from error

    def clear(self) -> None:
        """Returns only if this very call spent the capability."""
        while True:
            if self._propose():
                _require_done(self._announce_hold())
                self._wait()
            if not self._follow():
                return self._redeem()

    async def clear_async(self) -> None:
        try:
            while True:
                if await in_thread(self._propose):
                    await _settled(self._announce_hold())
                    await in_thread(self._wait)
                if not self._follow():
                    return await in_thread(self._redeem)
        except asyncio.CancelledError:
            self._cancelled.set()
            threading.Thread(target=self._abandon).start()
            raise

    def run(self) -> Any:
        try:
            result = self._start()
        except BaseException as error:
            self._fail(error)
            self._flush()
            raise
        if inspect.isawaitable(result):
            return self.run_async(lambda: result)
        if isinstance(result, (AsyncIterable, Iterator)):
            return self._watch(result)
        self._keep(True, result)
        self._flush()
        return with_correction(result, self._untold)

    async def run_async(self, start: Callable[[], Awaitable[Any]] | None = None) -> Any:
        try:
            result = await (start or self._start_async)()
        except BaseException as error:
            self._fail(error)
            await in_thread(self._flush)
            raise
        if isinstance(result, (AsyncIterable, Iterator)):
            return self._watch(result)
        self._keep(True, result)
        await in_thread(self._flush)
        return with_correction(result, self._untold)

    @property
    def _untold(self) -> str:
        """What the result must say of a correction."""
        return "" if self._tool.options.on_corrected else self._told

    def _start(self) -> Any:
        _require_done(self._announce_correction())
        return self._tool.function(*self._bound.args, **self._bound.kwargs)

    async def _start_async(self) -> Any:
        await _settled(self._announce_correction())
        return await _settled(self._tool.function(*self._bound.args, **self._bound.kwargs))

    def _announce_hold(self) -> object:
        on_hold = self._tool.options.on_hold
        return on_hold and on_hold(case_of(self._view))

    def _announce_correction(self) -> object:
        on_corrected = self._tool.options.on_corrected
        if not on_corrected or not self._told:
            return None
        return on_corrected(Correction(case_of(self._view), copy.deepcopy(self._args), self._told))

    def _watch(self, stream: Any) -> Any:
        return self._watch_async(stream) if isinstance(stream, AsyncIterable) else self._watch_plain(stream)

    def _watch_plain(self, stream: Iterable[Any]) -> Generator[Any, None, None]:
        try:
            with self._streaming() as chunks:
                for chunk in stream:
                    chunks.append(chunk)
                    yield chunk
        finally:
            self._flush()
        if self._untold:
            yield self._untold

    async def _watch_async(self, stream: AsyncIterable[Any]) -> AsyncGenerator[Any, None]:
        try:
            with self._streaming() as chunks:
                async for chunk in stream:
                    chunks.append(chunk)
                    yield chunk
        finally:
            await in_thread(self._flush)
        if self._untold:
            yield self._untold

    def _follow(self) -> bool:
        """Takes up the arguments that a person wants in place of these, if there are any."""
        view = self._view
        if not view.get("correction") or not self._tool.options.correctable:
            return False
        changes = changes_in(view, self._args)
        wanted = {**self._args, **changes}
        try:
            for name, value in changes.items():
                self._change(name, value)
            self._args = self._snapshot()
            if any(self._args.get(name) != value for name, value in wanted.items()):
                raise ValueError("The function would get other values than those that were signed.")
        except Exception as error:
            raise not_cleared(view, self._told) from error
        self._args, self._follows, self._told = wanted, view["correction"]["case"], told_of(view, self._told)
        return True

    def _change(self, name: str, value: Any) -> None:
        given, parameters = self._bound.arguments, self._tool.signature.parameters
        parameter = parameters.get(name)
        if parameter and parameter.kind is not parameter.VAR_KEYWORD:
            if name in self._tool.context:
                raise ValueError(f'"{name}" is not an argument of the model\'s.')
            given.setdefault(name, parameter.default)
        else:
            rest = [one.name for one in parameters.values() if one.kind is one.VAR_KEYWORD]
            if not rest:
                raise ValueError(f'The function takes no argument "{name}".')
            given = given.setdefault(rest[0], {})
        given[name] = like(given.get(name), value)

    def _snapshot(self) -> dict[str, Any]:
        """The function gets a copy of what is judged, so the caller cannot change it meanwhile."""
        args: dict[str, Any] = {}
        given = self._bound.arguments
        for name, parameter in self._tool.signature.parameters.items():
            if name in self._tool.context:
                continue
            if name not in given:
                # The function acts on a default too. One that is not data only marks an argument as left out.
                if parameter.default is not None and parameter.default is not parameter.empty:
                    with suppress(TypeError):
                        args[name] = judged(parameter.default, (name,))
                continue
            path = () if parameter.kind is parameter.VAR_KEYWORD else (name,)
            # First on the original, so that what cannot be copied is refused by its name.
            judged(given[name], path)
            given[name] = copy.deepcopy(given[name])
            value = judged(given[name], path)
            more = {name: value} if path else value
            if args.keys() & more.keys():
                raise TypeError("Two arguments have the same name.")
            args.update(more)
        if len(encode(args)) > MAX_ARGUMENT_BYTES:
            raise TypeError(f"Arguments may hold at most {MAX_ARGUMENT_BYTES} bytes of JSON.")
        return args

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise not_run(refusal, self._view) from refusal

    def _propose(self) -> bool:
        """Whether it is held. It joins the hold or the approval of an identical earlier call."""
        tool, self._view = self._tool, {}
        body = {"tool": tool.name, "args": self._args, "join": True, "correctable": tool.options.correctable}
        if self._follows:
            body["follows"] = self._follows
        with self._asking():
            tool.outbox.drain()
            self._view = tool.server.send(f"runs/{tool.run}/cases", body, is_case)
        self._deadline = time.monotonic() + tool.options.wait_seconds
        if self._view["status"] != "held":
            return False
        # It is for whoever reads the case, and no decision rests on it. Half a credential would not be masked.
        description = inspect.getdoc(tool.function) if inspect.isroutine(tool.function) else None
        if description:
            with suppress(Refusal):
                body = {"description": textwrap.shorten(description, MAX_DESCRIPTION_CHARS, placeholder="…")}
                tool.server.send(f"cases/{self._view['id']}/account", body, is_done, repeats=False)
        return True

    def _wait(self) -> None:
        """It waits through a restart of the server."""
        server = self._tool.server
        while self._view["status"] == "held" and not self._cancelled.is_set():
            left = min(self._deadline - time.monotonic(), server.seconds / 2)
            if left <= 0:
                return
            try:
                self._view = server.send(f"cases/{self._view['id']}?wait={left:.3f}", None, is_case, repeats=False)
            except Refusal as refusal:
                if not refusal.is_transient:
                    raise not_run(refusal, self._view) from refusal
                self._cancelled.wait(RECONNECT_SECONDS)

    def _redeem(self) -> None:
        """It is sent once, since only its answer shows that this very call spent the capability."""
        tool, view = self._tool, self._view
        if view["status"] != "allowed" or not view.get("capability"):
            raise not_cleared(view, self._told)
        body = {"tool": tool.name, "args": self._args, "capability": view["capability"]}

        def is_spent(answer: View) -> bool:
            return answer.get("id") == view["id"] and answer.get("capabilityState") == "redeemed"

        with self._asking():
            tool.outbox.drain()
            with self._spending:
                if not self._cancelled.is_set():
                    tool.server.send("capabilities/redeem", body, is_spent, repeats=False)
                    self._spent = True

    def _abandon(self) -> None:
        with self._spending:
            if self._spent:
                self._keep(False, "The call was cancelled before it ran.")
                self._flush()

    @contextmanager
    def _streaming(self) -> Iterator[list[Any]]:
        stream = Stream(self._tool.name)
        self._tool.outbox.streams.add(stream)
        fault: BaseException | None = None
        try:
            yield stream.chunks
        except (Exception, asyncio.CancelledError) as error:
            fault = error
            self._note_interruption(error)
            raise
        except (KeyboardInterrupt, SystemExit):
            self._cancelled.set()
            raise
        finally:
            output = joined(stream.chunks)
            self._keep(fault is None, output if fault is None else {"error": fault, "output": output})
            self._tool.outbox.streams.discard(stream)

    def _note_interruption(self, error: BaseException) -> None:
        if not isinstance(error, Exception):
            self._cancelled.set()

    def _fail(self, error: BaseException) -> None:
        self._note_interruption(error)
        self._keep(False, error)
        add_correction(error, self._untold)

    def _keep(self, ok: bool, value: Any) -> None:
        self._outcome = (ok, value)
        self._tool.outbox.keep_receipt(self._view, ok, value)

    def _flush(self) -> None:
        """A receipt that is kept stops the run's calls only in this process.

        Another can go on with a named run, so there the caller gets no result that the gate has not recorded.
        """
        outbox = self._tool.outbox
        withholds = outbox.is_named and not self._cancelled.is_set()
        try:
            outbox.drain_within(self._tool.options.wait_seconds if withholds else 0)
        except Refusal as refusal:
            outbox.drain_later()
            if withholds:
                raise withheld(self._view, *self._outcome) from refusal
