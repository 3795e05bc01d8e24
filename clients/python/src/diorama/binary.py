"""The binary forms of poses and meshes."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .wire import rows

# In the order of their numbers.
Mode = Literal["points", "lines", "lineLoop", "lineStrip", "triangles", "triangleStrip", "triangleFan", "polygon"]

_POSITIONS, _ROTATIONS, _SCALES, _FLOAT_POSES = 1, 2, 4, 8
_NORMALS, _COLORS, _UVS, _INDICES, _DOUBLE_POSITIONS, _FLAT, _BYTE_COLORS = 1, 2, 4, 8, 16, 32, 1024
_ALL_ACTIVE = 0xFFFFFFFF


def pose_tables(
    count: int, positions: ArrayLike | None, rotations: ArrayLike | None, scales: ArrayLike | None
) -> dict[str, NDArray[Any]]:
    """Those that are given, by the name of the node's field, with a row for each node."""
    given = {"position": (positions, 3), "rotation": (rotations, 4), "scale": (scales, 3)}
    return {name: _table(f"{name}s", part, count, width) for name, (part, width) in given.items() if part is not None}


def pack_poses(ids: Sequence[str], tables: dict[str, NDArray[Any]]) -> bytes:
    are_floats = all(table.dtype == np.float32 for table in tables.values())
    flags = sum({"position": _POSITIONS, "rotation": _ROTATIONS, "scale": _SCALES}[name] for name in tables)
    parts = [struct.pack("<4sII", b"DIOP", flags | _FLOAT_POSES * are_floats, len(ids))]
    parts += [len(id).to_bytes(2, "little") + id for id in map(str.encode, ids)]
    parts += [_bytes(table, "<f4" if are_floats else "<f8") for table in tables.values()]
    return b"".join(parts)


def pack_mesh(
    mode: Mode,
    positions: ArrayLike,
    indices: ArrayLike | None = None,
    *,
    normals: ArrayLike | None = None,
    colors: ArrayLike | None = None,
    uvs: ArrayLike | None = None,
    flat: bool = False,
) -> bytes:
    vertices = rows("The points", positions, 3)
    count = len(vertices)
    # Doubles stay doubles, since map coordinates need them.
    parts = (
        {0: _bytes(vertices, "<f4")} if vertices.dtype == np.float32 else {_DOUBLE_POSITIONS: _bytes(vertices, "<f8")}
    )
    if normals is not None:
        parts[_NORMALS] = _bytes(_table("normals", normals, count, 3), "<f4")
    if colors is not None:
        rgba = _rgba(_table("colors", colors, count, 3, 4))
        parts[_COLORS | _BYTE_COLORS * (rgba.dtype == np.uint8)] = rgba.tobytes()
    if uvs is not None:
        parts[_UVS] = _bytes(_table("uvs", uvs, count, 2), "<f4")
    index_count = 0
    if indices is not None:
        numbers = np.asarray(indices)
        if numbers.size and (numbers.dtype.kind not in "iu" or numbers.min() < 0 or numbers.max() >= count):
            raise ValueError(f"The indices must be whole numbers from 0 to {count - 1}, for {count} vertices.")
        parts[_INDICES], index_count = _bytes(numbers, "<u4"), numbers.size
    flags = sum(parts) | _FLAT * flat
    head = struct.pack("<4s5I", b"DIOM", get_args(Mode).index(mode), flags, count, index_count, _ALL_ACTIVE)
    return b"".join([head, *parts.values()])


def is_8_bit(colors: NDArray[Any]) -> bool:
    """(255, 0, 0) and (1, 0, 0) are both red."""
    return colors.dtype == np.uint8 or colors.dtype.kind in "iu" and bool((colors > 1).any())


def _rgba(colors: NDArray[Any]) -> NDArray[Any]:
    full, kind = (255, "u1") if is_8_bit(colors) else (1, "<f4")
    if colors.dtype != np.uint8 and ((colors < 0) | (colors > full)).any():
        raise ValueError("colors must be whole numbers from 0 to 255, or floats from 0 to 1.")
    rgba = np.full((len(colors), 4), full, kind)
    rgba[:, : colors.shape[1]] = colors
    return rgba


def _table(name: str, numbers: ArrayLike, count: int, *widths: int) -> NDArray[Any]:
    """One row for each of `count` things. A single row stands for all."""
    table = rows(name, numbers, *widths)
    if np.ndim(numbers) == 1 and len(table) == 1:
        return np.broadcast_to(table, (count, table.shape[1]))
    if len(table) != count:
        raise ValueError(f"{name} must have {count} rows, not {len(table)}.")
    return table


def _bytes(array: NDArray[Any], kind: str) -> bytes:
    return array.astype(kind, copy=False).tobytes()
