"""Between Python's values and the API's: names, paths, query parameters, JSON and matrices."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

# The keys below these are the user's own.
_VERBATIM = {"data", "numbering"}


class Named:
    """Something that a request names by its id."""

    __slots__ = ("id",)
    id: str


def id_of(thing: Named | str) -> str:
    return thing.id if isinstance(thing, Named) else thing


def segment(id: str) -> str:
    """The id as one step of a URL's path."""
    # In a URL these would name what lies above, and a request to delete a node would delete its scene.
    if id in ("", ".", ".."):
        raise ValueError(f"{id!r} cannot be an id.")
    return quote(id, safe="")


def camel(name: str) -> str:
    return re.sub(r"_([a-z])", lambda letter: letter[1].upper(), name)


def spelled(value: Any) -> Any:
    """The value with its keys as the API spells them, at any depth: `fov_y_deg` becomes `fovYDeg`."""
    if isinstance(value, Mapping):
        return {camel(key): item if key in _VERBATIM else spelled(item) for key, item in value.items()}
    return [spelled(item) for item in value] if isinstance(value, list | tuple) else value


def given(**fields: Any) -> dict[str, Any]:
    """Those that are not None, as the API spells them."""
    return spelled({name: value for name, value in fields.items() if value is not None})


def to_json(body: Any) -> bytes:
    try:
        return json.dumps(body, default=_plain, allow_nan=False, separators=(",", ":")).encode()
    except ValueError as failure:
        raise ValueError("A number is not finite. Only the points of a cloud may be NaN or infinite.") from failure


def snapshot(value: Any) -> Any:
    """A copy, in JSON's own types."""
    return json.loads(to_json(value))


def _plain(value: Any) -> Any:
    if isinstance(value, Named):
        return value.id
    if isinstance(value, datetime):
        return value.astimezone().isoformat()
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if isinstance(value, range | set | frozenset):
        return list(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")


def to_query(parameters: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Vectors are joined with commas. `clip`, `exclude`, `tag` and `where` are repeated for each of their values."""
    pairs = []
    for name, value in snapshot(given(**parameters)).items():
        repeats = name in ("clip", "exclude", "tag", "where") and isinstance(value, list)
        pairs += [(name, _text(item)) for item in (value if repeats else [value])]
    return pairs


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_text, value))
    return value if isinstance(value, str) else json.dumps(value)


def floats(numbers: ArrayLike) -> Floats:
    return np.array(numbers, dtype=np.float64)


def rows(name: str, numbers: ArrayLike, *widths: int) -> NDArray[Any]:
    """The numbers as a table with one of these widths. Leading axes, such as an image's, are joined."""
    array = np.asarray(numbers)
    if array.size == 0:
        return array.reshape(0, widths[0])
    if array.ndim == 0 or array.shape[-1] not in widths:
        wanted = " or ".join(f"(n, {width})" for width in widths)
        raise ValueError(f"{name} must have the shape {wanted}, not {array.shape}.")
    return array.reshape(-1, array.shape[-1])


def to_matrix(column_major: list[float]) -> Floats:
    return floats(column_major).reshape(4, 4).T


def from_matrix(matrix: ArrayLike) -> Floats:
    array = floats(matrix)
    if array.shape != (4, 4):
        raise ValueError(f"A matrix must have the shape (4, 4), not {array.shape}.")
    return array.T.ravel()


def to_bounds(bounds: Mapping[str, Any] | None) -> Floats | None:
    return floats([bounds["min"], bounds["max"]]) if bounds else None
