"""What cameras and lidars see, as arrays."""

from __future__ import annotations

import io
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .options import NodeRef
from .wire import Floats, floats, id_of, to_bounds, to_matrix

_NEWTON_STEPS = 20


@dataclass(frozen=True, eq=False)
class SeenObject:
    """Boxes are x, y, width and height in pixels."""

    node: str
    number: int
    box: tuple[int, int, int, int]
    full_box: tuple[int, int, int, int]
    """The box that it would have if nothing hid it."""
    visible_fraction: float
    pose: Floats
    """(4, 4), from the node's space to OpenCV's camera axes."""
    bounds: Floats | None
    """(2, 3), in the node's space."""


class _Reading:
    """A zip of arrays and one JSON file, all from one revision and time."""

    def __init__(self, archive: bytes, about: str) -> None:
        with np.load(io.BytesIO(archive)) as files:
            self._files: dict[str, Any] = dict(files)
        self.info: dict[str, Any] = json.loads(self._files[about])
        """All that the service said."""
        self.revision: int = self.info["revision"]
        self.time: float = self.info["time"]
        self.pose: Floats = to_matrix(self.info["pose"]["matrix"])
        """(4, 4), from the sensor's own axes to the world."""
        self.nodes: dict[int, str] = {int(number): node for number, node in self.info.get("nodes", {}).items()}
        """The node that each number in `ids` stands for."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of revision {self.revision}, with {len(self.nodes)} nodes>"

    @property
    def ids(self) -> NDArray[np.uint32]:
        """A key of `nodes` for each pixel or ray, or 0."""
        return self._output("ids")

    def mask(self, node: NodeRef) -> NDArray[np.bool_]:
        """Where the node shows, or any part of the model that it places."""
        id = id_of(node)
        return np.isin(self.ids, [n for n, seen in self.nodes.items() if seen == id or seen.startswith(f"{id}:")])

    def _output(self, name: str) -> Any:
        if name not in self._files:
            raise ValueError(f"This capture has no {name}. Name {name!r} among its outputs.")
        return self._files[name]


class Capture(_Reading):
    """Images have the top row first."""

    def __init__(self, archive: bytes) -> None:
        super().__init__(archive, "capture.json")
        self.extrinsics: Floats = to_matrix(self.info["extrinsics"])
        """(4, 4), from the world to OpenCV's camera axes."""

    @property
    def color(self) -> NDArray[np.uint8]:
        """(height, width, 4): sRGB with straight alpha."""
        return self._output("color")

    @property
    def depth(self) -> NDArray[np.float32]:
        """(height, width): metres along the optical axis, and 0 for the background."""
        return self._output("depth")

    @property
    def normals(self) -> NDArray[np.float32]:
        """(height, width, 3), in OpenCV's camera axes."""
        return self._output("normals")

    @property
    def objects(self) -> list[SeenObject]:
        if "objects" not in self.info:
            raise ValueError("This capture has no boxes. Name 'boxes' among its outputs.")
        return [
            SeenObject(
                seen["node"],
                seen["number"],
                tuple(seen["box"]),
                tuple(seen["fullBox"]),
                seen["visibleFraction"],
                to_matrix(seen["pose"]),
                to_bounds(seen["bounds"]),
            )
            for seen in self.info["objects"]
        ]

    @property
    def intrinsics(self) -> Floats:
        """OpenCV's camera matrix, (3, 3)."""
        if not (k := self.info["intrinsics"]):
            raise ValueError("An orthographic view has no intrinsics.")
        return floats([[k["fx"], 0, k["cx"]], [0, k["fy"], k["cy"]], [0, 0, 1]])

    @property
    def distortion(self) -> Floats:
        """OpenCV's k1, k2, p1, p2 and k3."""
        return floats((self.info["intrinsics"] or {}).get("distortion") or [0] * 5)

    @cached_property
    def points(self) -> Floats:
        """(height, width, 3): the point in the world that each pixel shows, and NaN for the background."""
        seen = self.depth > 0
        (v, u), z = np.nonzero(seen), floats(self.depth[seen])
        if k := self.info["intrinsics"]:
            x, y = _undistort((u - k["cx"]) / k["fx"], (v - k["cy"]) / k["fy"], self.distortion) * z
        else:
            height, width = seen.shape
            x, y = floats([u - (width - 1) / 2, v - (height - 1) / 2]) * self.info["orthoHeight"] / height
        return _in_world(np.stack([x, y, z], axis=-1), seen, np.linalg.inv(self.extrinsics))


class Scan(_Reading):
    """A row for each elevation, and a column for each azimuth."""

    def __init__(self, archive: bytes) -> None:
        super().__init__(archive, "scan.json")
        self.ranges: NDArray[np.float32] = self._files["ranges"]
        """Metres along each ray, and 0 for no return."""
        self.local_points: NDArray[np.float32] = self._files["points"]
        """(rows, columns, 3), in the lidar's space, and 0 for no return."""

    @cached_property
    def points(self) -> Floats:
        """(rows, columns, 3), in the world, and NaN for no return."""
        seen = self.ranges > 0
        return _in_world(self.local_points[seen], seen, self.pose)


def _in_world(points: NDArray[Any], seen: NDArray[np.bool_], pose: NDArray[Any]) -> Floats:
    grid = np.full((*seen.shape, 3), np.nan)
    grid[seen] = points @ pose[:3, :3].T + pose[:3, 3]
    return grid


def _undistort(bent_x: Floats, bent_y: Floats, distortion: Floats) -> Floats:
    """The rays, at z = 1, that OpenCV's lens bends to these places. By Newton's method."""
    k1, k2, p1, p2, k3 = distortion
    x, y = bent_x, bent_y
    for _ in range(_NEWTON_STEPS if distortion.any() else 0):
        r2 = x * x + y * y
        radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
        miss_x = x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) - bent_x
        miss_y = y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) - bent_y
        if (abs(miss_x) + abs(miss_y) < 1e-10).all():
            break
        slope = 2 * (k1 + r2 * (2 * k2 + r2 * 3 * k3))
        xx = radial + slope * x * x + 2 * p1 * y + 6 * p2 * x
        yy = radial + slope * y * y + 2 * p2 * x + 6 * p1 * y
        xy = slope * x * y + 2 * p1 * x + 2 * p2 * y
        determinant = xx * yy - xy * xy
        x, y = x - (yy * miss_x - xy * miss_y) / determinant, y - (xx * miss_y - xy * miss_x) / determinant
    return np.stack([x, y])
