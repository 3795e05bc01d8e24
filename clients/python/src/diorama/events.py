"""A scene's events, handed to callbacks."""

from __future__ import annotations

import contextlib
import json
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import requests

from .connection import Connection, log
from .errors import DioramaError, Refused, Unreachable
from .wire import Floats, floats, segment

# The service sends a line at least every 5 s.
_SILENCE_SECONDS = 15
_RECONNECT_SECONDS = 0.25
_MOST_WAITING = 10_000

T = TypeVar("T")
Callback = Callable[[T], object]


@dataclass(frozen=True, eq=False)
class Click:
    """All three are None for a click on nothing."""

    node: str | None
    point: Floats | None
    normal: Floats | None


@dataclass(frozen=True, eq=False)
class Drag:
    """The pose is in the parent's space."""

    node: str
    phase: str
    """"start", "move" or "end"."""
    position: Floats | None
    rotation: Floats | None
    scale: Floats | None


@dataclass(frozen=True, eq=False)
class Contact:
    """`a` is a body, and `normal` the way that it is pushed."""

    a: str
    b: str
    point: Floats
    normal: Floats
    impulse: float


class Listener:
    """One thread reads the events, and another runs the callbacks in order, so a slow one never stalls the stream."""

    # All handles on one scene share it. So a notebook's cell that runs again replaces its callbacks, and adds none.
    _shared: ClassVar[dict[tuple[int, str], Listener]] = {}

    @classmethod
    def of(cls, connection: Connection, path: str) -> Listener:
        return cls._shared.setdefault((os.getpid(), connection.url + path), cls(path))

    def __init__(self, path: str) -> None:
        self._path = path
        self._callbacks: dict[tuple[str, str | None], Callback[Any]] = {}
        self._starting = threading.Lock()
        self._stream: _Stream | None = None

    def on(self, connection: Connection, event: str, subject: str | None, callback: Callback[Any]) -> None:
        """Sets the callback for an event of a node, a control or the scene. It hears all that happens after this."""
        self._callbacks[event, subject] = callback
        with self._starting:
            if self._stream is None or self._stream.ended.is_set():
                self._stream = _Stream(connection, self._path, self._callbacks)

    def forget(self, subject: str, *events: str) -> None:
        for event in events:
            self._callbacks.pop((event, subject), None)

    def forget_all(self) -> None:
        self._callbacks.clear()

    def stop(self) -> None:
        self.forget_all()
        if self._stream:
            self._stream.end()

    def wait(self, timeout: float | None) -> None:
        stream = self._stream
        (stream.ended if stream else threading.Event()).wait(timeout)
        if stream and stream.failure:
            raise stream.failure


class _Stream:
    def __init__(
        self, connection: Connection, path: str, callbacks: dict[tuple[str, str | None], Callback[Any]]
    ) -> None:
        self.ended = threading.Event()
        self.failure: Refused | None = None
        self._connection = connection
        self._path = path
        self._callbacks = callbacks
        self._waiting: OrderedDict[Hashable, tuple[str, Any]] = OrderedDict()
        self._has_news = threading.Condition()
        self._is_dropping = False
        self._inside: set[tuple[str, str]] = set()
        self._revision: int = connection.request("GET", path)["revision"]
        first = self._connect(time.monotonic() + connection.patience)
        threading.Thread(target=self._read, args=(first,), name="diorama-events", daemon=True).start()
        threading.Thread(target=self._dispatch, name="diorama-callbacks", daemon=True).start()

    def end(self) -> None:
        with self._has_news:
            self.ended.set()
            self._has_news.notify()

    def _connect(self, deadline: float = float("inf")) -> requests.Response:
        while True:
            try:
                resume = {"Last-Event-ID": str(self._revision)}
                return self._connection.open_stream(f"{self._path}/events", resume, _SILENCE_SECONDS)
            except Unreachable:
                if time.monotonic() > deadline or self.ended.wait(_RECONNECT_SECONDS):
                    raise

    def _read(self, answer: requests.Response) -> None:
        is_first = True
        while True:
            with answer, contextlib.suppress(requests.RequestException):
                for name, event in _events(answer):
                    if self.ended.is_set():
                        return
                    self._note(name, event, is_first)
            is_first = False
            if self.ended.wait(_RECONNECT_SECONDS):
                return
            try:
                answer = self._connect()
            except Unreachable:
                return
            except Refused as refusal:
                log.error("Callbacks for %s have stopped: %s", self._path, refusal)
                self.failure = refusal
                self.end()
                return

    def _note(self, name: str, event: Any, is_first: bool) -> None:
        if name == "change":
            self._revision = event["revision"]
            self._queue(name, event, "change")
        elif name == "inside":
            now = {(zone, node) for zone, nodes in event["zones"].items() for node in nodes}
            if not is_first:
                # The service does not repeat these for the time that the connection was lost.
                for missed, pairs in (("leave", self._inside - now), ("enter", now - self._inside)):
                    for zone, node in sorted(pairs):
                        self._queue(missed, {"zone": zone, "node": node})
            self._inside = now
        elif name in ("enter", "leave"):
            (self._inside.add if name == "enter" else self._inside.discard)((event["zone"], event["node"]))
            self._queue(name, event)
        elif name == "control":
            is_button = ("press", event["id"]) in self._callbacks
            self._queue("press" if is_button else name, event, None if is_button else (name, event["id"]))
        elif name == "drag":
            self._queue(name, event, (name, event["node"]) if event["phase"] == "move" else None)
        elif name in ("click", "contact"):
            self._queue(name, event)
        elif name == "physicsFault":
            log.warning("Physics in %s: %s", self._path, event["detail"])

    def _queue(self, name: str, event: Any, series: Hashable = None) -> None:
        """Of a series, such as a slider's values, only the newest waits."""
        with self._has_news:
            self._waiting.pop(series, None)
            if len(self._waiting) >= _MOST_WAITING and series is None:
                if not self._is_dropping:
                    log.warning(
                        "Callbacks for %s are %d events behind, and miss newer ones.", self._path, _MOST_WAITING
                    )
                self._is_dropping = True
                return
            self._waiting[series or object()] = name, event
            self._has_news.notify()

    def _dispatch(self) -> None:
        while True:
            with self._has_news:
                self._has_news.wait_for(lambda: self._waiting or self.ended.is_set())
                if self.ended.is_set():
                    return
                _, (name, event) = self._waiting.popitem(last=False)
                self._is_dropping &= bool(self._waiting)
            subjects, argument = self._addressed(name, event)
            for subject in subjects:
                try:
                    if callback := self._callbacks.get((name, subject)):
                        callback(argument)
                except SystemExit:
                    self.end()
                except Exception:
                    log.exception("A callback for the event %r failed.", name)

    def _addressed(self, name: str, event: Any) -> tuple[list[str | None], Any]:
        """Whose callbacks hear the event, and what they are given."""

        def vector(field: str) -> Any:
            return None if event.get(field) is None else floats(event[field])

        match name:
            case "change":
                return [None], event["revision"]
            case "control" | "press":
                return [event["id"]], event["value"]
            case "enter" | "leave":
                return [event["zone"]], event["node"]
            case "drag":
                drag = Drag(event["node"], event["phase"], vector("position"), vector("rotation"), vector("scale"))
                return [event["node"]], drag
            case "contact":
                return [None], Contact(event["a"], event["b"], vector("point"), vector("normal"), event["impulse"])
            case _:
                click = Click(event.get("node"), vector("point"), vector("normal"))
                return [*self._lineage(click.node), None], click

    def _lineage(self, node: str | None) -> list[str]:
        """The node and its ancestors, if any of them may have a callback for clicks."""
        lineage = []
        is_wanted = any(event == "click" and subject for event, subject in list(self._callbacks))
        with contextlib.suppress(DioramaError, ValueError):
            while node and is_wanted:
                lineage.append(node)
                node = self._connection.request("GET", f"{self._path}/nodes/{segment(node)}")["parent"]
        return lineage


def _events(answer: requests.Response) -> Iterator[tuple[str, Any]]:
    """Each whole event's name and data. A comment, which shows that the service is there, has the name ""."""
    name, unfinished = "", b""
    # A chunked answer yields each chunk as it comes. Any other would wait until it had filled the size.
    for chunk in answer.iter_content(None if "Transfer-Encoding" in answer.headers else 1):
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in lines:
            field, _, value = line.decode().partition(":")
            if field == "event":
                name = value.strip()
            elif field == "data":
                yield name, json.loads(value)
            elif line.startswith(b":"):
                yield "", None
