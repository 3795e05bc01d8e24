"""A handle on a node."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .binary import pack_mesh
from .events import Callback, Click, Drag
from .link import Link
from .options import Color, NodeFields, NodeRef
from .results import Joint, Route
from .wire import Floats, Named, floats, given, id_of, rows, segment, to_bounds, to_matrix

if TYPE_CHECKING:
    from typing_extensions import Unpack

JointValues = Mapping[str, float] | ArrayLike
"""By name, or one for each of the robot's `joints`, in their order."""

Read = TypeVar("Read")
Written = TypeVar("Written")


class _Field(Generic[Read, Written]):
    """An attribute that asks the service when it is read, and is one write when it is set."""

    def __init__(self, read: Callable[[Node], Read]) -> None:
        self._read = read

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, node: Node | None, owner: type) -> Read:
        return self._read(node) if node else self  # pyright: ignore[reportReturnType]

    def __set__(self, node: Node, value: Written) -> None:
        node.update(**{self._name: value})  # pyright: ignore[reportArgumentType]


class Node(Named):
    """Holds only the node's id. What you read is a copy of what the service has now, so assign to change it."""

    __slots__ = ("_joint_names", "_link")

    def __init__(self, link: Link, id: str) -> None:
        self._link = link
        self._joint_names: list[str] | None = None
        self.id = id

    def __repr__(self) -> str:
        return f"Node({self.id!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and (self.id, self._link.path) == (other.id, other._link.path)

    def __hash__(self) -> int:
        return hash(self.id)

    def read(self) -> dict[str, Any]:
        """All of the node, as the API gives it."""
        return self._link.get(f"/nodes/{segment(self.id)}")

    def update(self, **fields: Unpack[NodeFields]) -> None:
        """Changes several fields in one write. Components are merged, and None removes a field."""
        self._link.write_node("patch", self.id, fields)

    def remove(self) -> None:
        """Deletes the node with all below it."""
        self._link.delete_node(self.id)

    position = _Field[Floats, ArrayLike](lambda node: node._local("position"))
    rotation = _Field[Floats, ArrayLike](lambda node: node._local("rotation"))
    """A quaternion: x, y, z, w."""
    scale = _Field[Floats, ArrayLike](lambda node: node._local("scale"))
    matrix = _Field[Floats, ArrayLike](lambda node: _matrix_of(node.read()))
    """(4, 4), from the node's space to its parent's, as it was written: without controllers and joints."""
    world_position = _Field[Floats, ArrayLike](lambda node: floats(node.read()["world"]["position"]))
    world_rotation = _Field[Floats, ArrayLike](lambda node: floats(node.read()["world"]["rotation"]))
    visible = _Field[bool, bool](lambda node: node.read()["visible"])
    color = _Field[Any, Color | None](lambda node: node.read().get("material", {}).get("color"))
    opacity = _Field[float | None, float | None](lambda node: node.read().get("material", {}).get("opacity"))
    label = _Field[str | None, str | None](lambda node: _text_of(node.read().get("label")))
    tags = _Field[list[str], list[str]](lambda node: node.read().get("tags", []))

    @property
    def data(self) -> Any:
        """JSON of your own. Assigning replaces it, where `update(data=…)` merges."""
        return self.read().get("data")

    @data.setter
    def data(self, data: Any) -> None:
        with self._link.batch():
            self.update(data=None)
            self.update(data=data)

    @property
    def parent(self) -> Node | None:
        """Assigning keeps the local pose. `update(parent=…, keep="world")` leaves the node where it is."""
        parent = self.read()["parent"]
        return None if parent is None else Node(self._link, parent)

    @parent.setter
    def parent(self, parent: NodeRef | None) -> None:
        self.update(parent=parent)

    @property
    def children(self) -> list[Node]:
        return [Node(self._link, child) for child in self.read()["children"]]

    @property
    def world_matrix(self) -> Floats:
        return to_matrix(self.read()["world"]["matrix"])

    @property
    def bounds(self) -> Floats | None:
        """(2, 3): the least and greatest corner of the subtree in the world. None if it has no geometry."""
        return to_bounds(self.read()["world"]["bounds"])

    def matrix_in(self, frame: NodeRef) -> Floats:
        """(4, 4), from this node's space to another's."""
        return to_matrix(self._link.get("/relative", node=self, frame=frame)["matrix"])

    def set_points(self, points: ArrayLike, colors: ArrayLike | None = None, *, durable: bool = True) -> None:
        """Replaces the cloud of a node from `add_points`. With `durable=False` it does not wait for the disk."""
        self._link.write_mesh(self.id, pack_mesh("points", points, colors=colors), durable)

    @property
    def joints(self) -> dict[str, Joint]:
        """The joints at and below this node that can be set, by name. Those that mimic another are left out."""
        joints = {}
        for j in self._link.items("/joints", under=self):
            if j["name"] in joints:
                raise ValueError(f"Several joints below {self.id!r} are named {j['name']!r}. Ask one robot at a time.")
            if not j.get("mimic"):
                low, high = (bound if j.get(end) is None else j[end] for end, bound in _NO_LIMITS)
                joints[j["name"]] = Joint(j["name"], j["node"], j["value"], low, high)
        return joints

    def set_joints(self, values: JointValues, *, durable: bool = True) -> list[str]:
        """Sets joints in radians or metres, and returns the names of those that are now past a limit."""
        return set_joints(self._link, {self: values}, durable)

    def push(self, impulse: ArrayLike, point: ArrayLike | None = None) -> None:
        """Strikes a body with newton-seconds, at its centre of mass or at a point. Both are in the world."""
        self._link.write("POST", "/impulse", given(node=self, impulse=impulse, point=point))

    def follow(
        self,
        route: Route | ArrayLike,
        speed: float = 1,
        *,
        repeat: Literal["clamp", "wrap", "cycle"] = "clamp",
        forward: str | None = None,
    ) -> None:
        """Sets off now along a route, or along points in the world, and faces the way. The service moves it from here.

        On a route the node stands on the ground. `update(controllers=None)` brings it back to its own pose.
        """
        node, scene = self.read(), self._link.get()
        points = floats(rows("The points", route.points if isinstance(route, Route) else route, 3))
        if isinstance(route, Route) and node["world"]["bounds"]:
            up = "xyz".index(scene["up"])
            points[:, up] += node["world"]["position"][up] - node["world"]["bounds"]["min"][up]
        if node["parent"] is not None:
            local = floats(self._link.ask("/convert", {"to": node["parent"], "points": points})["points"])
            # The controller measures its speed in the parent's space too.
            speed *= _length(local) / length if (length := _length(points)) else 1
            points = local
        start = -scene["clock"]["time"]
        path = given(type="path", points=points, metres_per_second=speed, repeat=repeat, forward=forward, phase=start)
        self.update(controllers=[path])

    def on_click(self, callback: Callback[Click]) -> Callback[Click]:
        """Calls back when someone clicks this node, or one below it, in the page."""
        self._link.listen("click", self.id, callback)
        return callback

    def on_drag(self, callback: Callback[Drag]) -> Callback[Drag]:
        """Calls back while someone moves this node in the page."""
        self._link.listen("drag", self.id, callback)
        return callback

    def on_enter(self, callback: Callback[str]) -> Callback[str]:
        """Calls back with the id of each node that enters this zone."""
        self._link.listen("enter", self.id, callback)
        return callback

    def on_leave(self, callback: Callback[str]) -> Callback[str]:
        """Calls back with the id of each node that leaves this zone."""
        self._link.listen("leave", self.id, callback)
        return callback

    def _local(self, part: str) -> Floats:
        node = self.read()
        if part in node:
            return floats(node[part])
        if part == "position":
            return to_matrix(node["matrix"])[:3, 3]
        return floats(self._link.get("/relative", node=self, frame=node["parent"])[part])

    def _by_name(self, values: JointValues) -> Mapping[str, float]:
        if isinstance(values, Mapping):
            return values
        if self._joint_names is None:
            self._joint_names = list(self.joints)
        numbers = floats(values)
        if numbers.shape != (len(self._joint_names),):
            raise ValueError(
                f"{self.id!r} has the joints {self._joint_names}, but the values' shape is {numbers.shape}."
            )
        return dict(zip(self._joint_names, numbers.tolist(), strict=True))


_NO_LIMITS = ("min", -math.inf), ("max", math.inf)


def set_joints(link: Link, robots: Mapping[Any, JointValues], durable: bool) -> list[str]:
    handles = ((robot if isinstance(robot, Node) else Node(link, robot), values) for robot, values in robots.items())
    body = [{"under": id_of(robot), "values": dict(robot._by_name(values))} for robot, values in handles]
    return link.overwrite("POST", "/joints", body, durable).get("outOfLimits", [])


def _length(points: Floats) -> float:
    return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())


def _text_of(label: Any) -> str | None:
    return label.get("text") if isinstance(label, dict) else label


def _matrix_of(node: dict[str, Any]) -> Floats:
    if "matrix" in node:
        return to_matrix(node["matrix"])
    x, y, z, w = floats(node["rotation"]) / np.linalg.norm(node["rotation"])
    cross = floats([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node["scale"]
    matrix[:3, 3] = node["position"]
    return matrix
