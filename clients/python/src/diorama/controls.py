"""Sliders, buttons and the like, in the scene's page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .events import Callback
from .link import Link
from .wire import segment, spelled

T = TypeVar("T")


class _Widget:
    __slots__ = ("_link", "_route", "id")

    def __init__(self, link: Link, id: str) -> None:
        self._link = link
        self._route = f"/controls/{segment(id)}"
        self.id = id

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r})"

    def update(self, **fields: Any) -> None:
        """Changes such fields as `label`, `min`, `max` or `options`."""
        self._link.write("PATCH", self._route, spelled(fields))

    def remove(self) -> None:
        self._link.write("DELETE", self._route)
        self._link.listener.forget(self.id, "control", "press")


class Control(_Widget, Generic[T]):
    __slots__ = ()

    @property
    def value(self) -> T:
        """What the service has now. Set it, and every page follows."""
        return self._link.get(self._route).get("value")

    @value.setter
    def value(self, value: T) -> None:
        self._link.overwrite("PATCH", self._route, {"value": value}, durable=False)

    def on_change(self, callback: Callback[T]) -> Callback[T]:
        """Calls back with each new value, whoever set it. A slow callback skips to the newest."""
        # Listen before reading, so that no change falls in between.
        self._link.listen("control", self.id, lambda _: None)
        last = self.value

        def if_new(value: T) -> None:
            # The service also tells of a value that is set again, so a callback that sets its own would never end.
            nonlocal last
            if value != last:
                last = value
                callback(value)

        self._link.listen("control", self.id, if_new)
        return callback


class Button(_Widget):
    __slots__ = ()

    def on_click(self, callback: Callable[[], object]) -> Callable[[], object]:
        self._link.listen("press", self.id, lambda _: callback())
        return callback
