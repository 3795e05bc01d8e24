"""The half of `Scene` that only reads: nodes, pictures, sensors, rays, collisions and paths."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .assets import Picture
from .errors import warn
from .fields import view_query
from .link import Link
from .node import Node
from .options import Agent, Filter, NodeRef, RayOptions, View
from .results import Closest, Gap, Hit, Hits, Route
from .sensors import Capture, Scan
from .wire import Floats, floats, given, id_of, rows, to_bounds

if TYPE_CHECKING:
    from typing_extensions import Unpack

Output = Literal["color", "depth", "ids", "normals", "boxes"]
Place = NodeRef | ArrayLike


class Queries:
    __slots__ = ("_link",)
    _link: Link

    def __getitem__(self, node: NodeRef) -> Node:
        """A handle on a node, by its id. This asks the service nothing; `id in scene` does."""
        if not isinstance(id := id_of(node), str):
            raise TypeError(f"A node's id is a string, not {id!r}. nodes() lists them.")
        return Node(self._link, id)

    def __contains__(self, node: NodeRef) -> bool:
        return bool(self._link.get("/nodes", id=node, fields="id")["items"])

    def nodes(
        self,
        *,
        under: NodeRef | None = None,
        name: str | None = None,
        tag: str | Sequence[str] | None = None,
        where: str | Sequence[str] | None = None,
    ) -> list[Node]:
        """The nodes that meet all conditions. A `where` is such as "data.kg>=20"."""
        found = self._link.items("/nodes", under=under, name=name, tag=tag, where=where, fields="id")
        return [self[node["id"]] for node in found]

    def read(self) -> dict[str, Any]:
        """The scene's settings, clock and counts, as the API gives them."""
        return self._link.get()

    @property
    def revision(self) -> int:
        return self.read()["revision"]

    @property
    def bounds(self) -> Floats | None:
        """(2, 3): the least and greatest corner of all geometry, if there is any."""
        return to_bounds(self.read()["bounds"])

    def render(self, camera: NodeRef | None = None, **view: Unpack[View]) -> Picture:
        """A picture through a camera node, or from an `eye`, or else of the whole scene."""
        link = self._link
        answer = link.client.send("GET", f"{link.path}/render.png", None, {**view_query(camera, view), **link.moment})
        picture = Picture(answer.content, answer.warnings)
        warn(picture.warnings)
        return picture

    def capture(
        self,
        camera: NodeRef | None = None,
        outputs: Sequence[Output] = ("color", "depth", "ids"),
        *,
        instances: str | None = None,
        **view: Unpack[View],
    ) -> Capture:
        """What a camera sees at one instant. With `instances`, each node with that tag is one id, and all else 0."""
        # Over loopback, to compress takes longer than to send.
        encoding = {"color_format": "npy", "compress": not self._link.client.is_local}
        query = {"outputs": outputs, "instances": instances, **encoding, **view_query(camera, view)}
        return Capture(self._link.get("/capture", **query))

    def scan(self, lidar: NodeRef, *, exclude: Sequence[NodeRef] | None = None) -> Scan:
        return Scan(self._link.get("/scan", lidar=lidar, exclude=exclude))

    def export(self, path: str | os.PathLike[str], node: NodeRef | None = None) -> None:
        """Writes the scene, or one subtree, as a GLB."""
        Path(path).write_bytes(self._link.get("/export.glb", node=node))

    def pick(self, x: float, y: float, camera: NodeRef | None = None, **view: Unpack[View]) -> Hit | None:
        """What `render` with the same view shows at a pixel."""
        return _first(self._link.get("/pick", x=x, y=y, **view_query(camera, view)))

    def raycast(self, origin: ArrayLike, direction: ArrayLike, **options: Unpack[RayOptions]) -> Hit | None:
        """The nearest thing that a ray hits."""
        return _first(self._link.ask("/raycast", given(origin=origin, direction=direction, **options)))

    def raycast_many(self, origins: ArrayLike, directions: ArrayLike, **options: Unpack[RayOptions]) -> Hits:
        """The same for (n, 3) of each. One origin, or one direction, stands for all."""
        starts, ways = np.broadcast_arrays(rows("origins", origins, 3), rows("directions", directions, 3))
        rays = [{"origin": start, "direction": way} for start, way in zip(starts.tolist(), ways.tolist(), strict=True)]
        results = self._link.ask("/raycast", {"rays": rays, **given(**options)})["results"] if rays else []
        miss = {"node": None, "distance": math.inf, "point": [math.nan] * 3, "normal": [math.nan] * 3}
        hits = [result["hits"][0] if result["hits"] else miss for result in results]
        points, normals = (floats([hit[part] for hit in hits]).reshape(-1, 3) for part in ("point", "normal"))
        return Hits([hit["node"] for hit in hits], floats([hit["distance"] for hit in hits]), points, normals)

    def overlaps(
        self,
        node: NodeRef | None = None,
        *,
        zone: NodeRef | None = None,
        box: Sequence[ArrayLike] | Floats | None = None,
        sphere: tuple[ArrayLike, float] | None = None,
        **filter: Unpack[Filter],
    ) -> list[str]:
        """What meets one volume: a node's meshes, a zone, a box as (min, max), or a sphere as (centre, radius)."""
        corners = None if box is None else {"min": box[0], "max": box[1]}
        ball = None if sphere is None else {"center": sphere[0], "radius": sphere[1]}
        return self._link.ask("/overlaps", given(node=node, zone=zone, box=corners, sphere=ball, **filter))["nodes"]

    def collisions(
        self,
        a: NodeRef,
        b: NodeRef | None = None,
        *,
        ignore: Sequence[tuple[NodeRef, NodeRef]] | None = None,
        subtree: bool = True,
        **filter: Unpack[Filter],
    ) -> list[tuple[str, str]]:
        """The pairs that touch, between `a` and `b` or else the rest of the scene. Name a robot twice for its own."""
        body = given(a=a, b=b, ignore=ignore, subtree=subtree, **filter)
        return [tuple(pair) for pair in self._link.ask("/collisions", body)["pairs"]]

    def distance(
        self,
        a: NodeRef,
        b: NodeRef | None = None,
        *,
        max_distance: float | None = None,
        subtree: bool = True,
        **filter: Unpack[Filter],
    ) -> Gap | None:
        """From the surface of `a` to that of `b`, or else of the rest of the scene. None if nothing is within reach."""
        gap = self._link.ask("/distance", given(a=a, b=b, max_distance=max_distance, subtree=subtree, **filter))
        if gap["distance"] is None:
            return None
        return Gap(gap["distance"], (gap["a"]["node"], gap["b"]["node"]), floats([gap[end]["point"] for end in "ab"]))

    def nearest(
        self,
        point: ArrayLike,
        count: int = 1,
        *,
        tags: Sequence[str] | None = None,
        max_distance: float | None = None,
        **filter: Unpack[Filter],
    ) -> list[Closest]:
        """The nodes nearest to a point, the nearest first."""
        body = given(point=point, count=count, tags=tags, max_distance=max_distance, **filter)
        return [
            Closest(n["node"], n["distance"], floats(n["point"])) for n in self._link.ask("/nearest", body)["nodes"]
        ]

    def find_path(
        self, start: Place, goal: Place, *, exclude: Sequence[NodeRef] | None = None, **agent: Unpack[Agent]
    ) -> Route:
        """A way over the ground between two points or nodes, for an upright cylinder."""
        return self.find_paths([(start, goal)], exclude=exclude, **agent)[0]

    def find_paths(
        self, trips: Iterable[tuple[Place, Place]], *, exclude: Sequence[NodeRef] | None = None, **agent: Unpack[Agent]
    ) -> list[Route]:
        """The same for many pairs of a start and a goal, in one request."""
        paths = [{"from": start, "to": goal} for start, goal in trips]
        results = self._link.ask("/path", given(paths=paths, agent=agent, exclude=exclude))["results"] if paths else []
        return [Route(floats(r["points"]).reshape(-1, 3), r["length"], r["complete"], r.get("reason")) for r in results]


def _first(answer: dict[str, Any]) -> Hit | None:
    hits = (Hit(hit["node"], hit["distance"], floats(hit["point"]), floats(hit["normal"])) for hit in answer["hits"])
    return next(hits, None)
