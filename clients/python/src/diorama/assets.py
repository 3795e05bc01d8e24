"""Uploaded files, and pictures to and from arrays."""

from __future__ import annotations

import io
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image


@dataclass(frozen=True)
class Asset:
    """One version of an uploaded model or image. `info` is all that the service says of it, such as `triangles`."""

    id: str
    hash: str = field(repr=False)
    info: dict[str, Any] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Picture:
    """A PNG that the service drew. It shows itself in a notebook, and NumPy takes it as its `pixels`."""

    png: bytes = field(repr=False)
    warnings: list[str]

    @cached_property
    def pixels(self) -> NDArray[np.uint8]:
        """(height, width, 4): sRGB with straight alpha, the top row first."""
        return np.array(Image.open(io.BytesIO(self.png)).convert("RGBA"))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the PNG, making any folder that is missing."""
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(self.png)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype)

    def _repr_png_(self) -> bytes:
        return self.png


def to_png(image: ArrayLike) -> bytes:
    """From grey, RGB or RGBA pixels, as 8-bit numbers or as floats from 0 to 1."""
    pixels = np.asarray(image)
    if not (pixels.ndim == 2 or pixels.ndim == 3 and pixels.shape[2] in (3, 4)):
        raise ValueError(
            f"An image must have the shape (height, width), with 3 or 4 channels or none, not {pixels.shape}."
        )
    if pixels.dtype != np.uint8:
        levels = pixels if pixels.dtype.kind in "iu" else np.round(pixels * 255.0)
        if not ((levels >= 0) & (levels <= 255)).all():
            raise ValueError("An image must hold whole numbers from 0 to 255, or floats from 0 to 1.")
        pixels = levels.astype(np.uint8)
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "PNG", compress_level=1)
    return png.getvalue()
