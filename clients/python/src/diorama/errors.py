"""What the client raises, and how it warns."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable


class DioramaError(Exception):
    """The base of `Refused` and `Unreachable`."""


class Refused(DioramaError):
    """The service said no. `detail` is its reason, and `pointer` the place in the request's JSON, if it lies there."""

    def __init__(self, status: int, detail: str, pointer: str | None = None) -> None:
        super().__init__(status, detail, pointer)
        self.status = status
        self.detail = detail
        self.pointer = pointer

    def __str__(self) -> str:
        return self.detail


class Unreachable(DioramaError):
    """No service answered."""


class DioramaWarning(UserWarning):
    """The service did the job but left something out, such as a texture that it could not find."""


def warn(texts: Iterable[str]) -> None:
    """Warns at the line of the user's program, however deep in the client the call is."""
    for text in texts:
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__name__", "").startswith(f"{__package__}."):
            frame, level = frame.f_back, level + 1
        warnings.warn(text, DioramaWarning, stacklevel=level)
