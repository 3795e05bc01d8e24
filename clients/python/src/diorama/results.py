"""What queries answer with. Points are in the world, and nodes are named by their ids."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from .wire import Floats


@dataclass(frozen=True, eq=False)
class Hit:
    node: str
    distance: float
    point: Floats
    normal: Floats


@dataclass(frozen=True, eq=False)
class Hits:
    """A row for each ray. One that misses has the node None, an infinite distance, and NaN for its point and normal."""

    nodes: list[str | None]
    distances: Floats
    points: Floats
    normals: Floats


@dataclass(frozen=True, eq=False)
class Closest:
    """The point of a node that is closest to something."""

    node: str
    distance: float
    point: Floats


@dataclass(frozen=True, eq=False)
class Gap:
    """Where two things come nearest. The distance is 0 if they meet."""

    distance: float
    nodes: tuple[str, str]
    points: Floats
    """(2, 3)"""


@dataclass(frozen=True, eq=False)
class Route:
    """A way over the ground. If it is not `complete`, `reason` says why, and it ends as near to the goal as it can."""

    points: Floats
    """(n, 3)"""
    length: float
    complete: bool
    reason: Literal["noWay", "noGroundAtStart", "noGroundAtEnd"] | None


@dataclass(frozen=True)
class Joint:
    """In radians or metres. A limit that it lacks is infinite."""

    name: str
    node: str
    value: float
    min: float
    max: float


@dataclass(frozen=True, eq=False)
class Simulation:
    seconds: float
    at_rest: bool
    moved: list[str]
    contacts: list[tuple[str, str]]
    positions: dict[str, Floats]
    """Of a dry run: where each body would end, in its parent's space."""
    rotations: dict[str, Floats]
    joints: dict[str, float]


@dataclass(frozen=True)
class Revision:
    number: int
    committed_at: datetime
    author: str | None
