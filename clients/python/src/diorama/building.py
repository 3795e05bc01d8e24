"""The half of `Scene` that adds things: shapes, meshes, models, sensors, lights and controls."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .binary import Mode, pack_mesh
from .controls import Button, Control
from .fields import asset_of, color_json, merge
from .link import Link
from .node import Node
from .options import ControlOptions, NodeFields, Source
from .wire import floats, given, segment

if TYPE_CHECKING:
    from typing_extensions import Unpack

Option = TypeVar("Option", bound=str | float | bool)


class Building:
    """Each `add` replaces what has that id, and keeps its children. So a script or a cell can run again."""

    __slots__ = ()
    _link: Link

    def add(self, id: str | None = None, **fields: Unpack[NodeFields]) -> Node:
        """Any node, such as a group that others name as their `parent`. Without an id it gets a new one."""
        return self._put(id, fields)

    def add_box(self, id: str | None = None, size: ArrayLike = 1, **fields: Unpack[NodeFields]) -> Node:
        return self._shape(id, fields, shape="box", size=size)

    def add_sphere(self, id: str | None = None, radius: float = 0.5, **fields: Unpack[NodeFields]) -> Node:
        return self._shape(id, fields, shape="sphere", radius=radius)

    def add_cylinder(
        self, id: str | None = None, radius: float = 0.5, height: float = 1, **fields: Unpack[NodeFields]
    ) -> Node:
        return self._shape(id, fields, shape="cylinder", radius=radius, height=height)

    def add_cone(
        self, id: str | None = None, radius: float = 0.5, height: float = 1, **fields: Unpack[NodeFields]
    ) -> Node:
        return self._shape(id, fields, shape="cone", radius=radius, height=height)

    def add_capsule(
        self,
        id: str | None = None,
        radius: float | None = None,
        height: float | None = None,
        **fields: Unpack[NodeFields],
    ) -> Node:
        return self._shape(id, fields, shape="capsule", radius=radius, height=height)

    def add_torus(
        self,
        id: str | None = None,
        radius: float | None = None,
        tube: float | None = None,
        **fields: Unpack[NodeFields],
    ) -> Node:
        return self._shape(id, fields, shape="torus", radius=radius, tube=tube)

    def add_plane(self, id: str | None = None, size: ArrayLike = 1, **fields: Unpack[NodeFields]) -> Node:
        return self._shape(id, fields, shape="plane", size=size)

    def add_arrow(
        self, id: str | None = None, length: float = 1, radius: float | None = None, **fields: Unpack[NodeFields]
    ) -> Node:
        return self._shape(id, fields, shape="arrow", length=length, radius=radius)

    def add_axes(self, id: str | None = None, size: float = 1, **fields: Unpack[NodeFields]) -> Node:
        return self._shape(id, fields, shape="axes", size=size)

    def add_grid(
        self, id: str | None = None, size: ArrayLike = 10, divisions: int = 10, **fields: Unpack[NodeFields]
    ) -> Node:
        return self._shape(id, fields, shape="grid", size=size, divisions=divisions)

    def add_points(
        self, id: str | None, points: ArrayLike, colors: ArrayLike | None = None, **fields: Unpack[NodeFields]
    ) -> Node:
        """A cloud of (n, 3), or of (height, width, 3). Points that are not finite are dropped, with their colours."""
        return self._put(id, fields, pack_mesh("points", points, colors=colors))

    def add_lines(
        self, id: str | None, points: ArrayLike, colors: ArrayLike | None = None, **fields: Unpack[NodeFields]
    ) -> Node:
        """One line through (n, 3) points, or separate segments of (n, 2, 3)."""
        shape = np.shape(points)
        if len(shape) > 2 and shape[1:] != (2, 3):
            raise ValueError(f"The points of lines must have the shape (n, 3) or (n, 2, 3), not {shape}.")
        return self._put(id, fields, pack_mesh("lines" if len(shape) == 3 else "lineStrip", points, colors=colors))

    def add_mesh(
        self,
        id: str | None,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        flat: bool = False,
        mode: Mode = "triangles",
        **fields: Unpack[NodeFields],
    ) -> Node:
        """Triangles, as (n, 3) indices. Other nodes can share them with `mesh={"id": id}`."""
        if mode == "triangles" and faces is not None and np.shape(faces)[1:] not in ((), (3,)):
            raise ValueError(f"faces must be triangles, with the shape (n, 3), not {np.shape(faces)}.")
        return self._put(
            id, fields, pack_mesh(mode, vertices, faces, normals=normals, colors=colors, uvs=uvs, flat=flat)
        )

    def add_model(
        self,
        id: str | None,
        source: Source,
        *,
        entry: str | None = None,
        up: Literal["y", "z"] | None = None,
        animation: str | int | None = None,
        **fields: Unpack[NodeFields],
    ) -> Node:
        """A model, a URDF robot or a laser scan: from a file, with the side files that it names, or from a folder.

        Args:
            entry: The model's path in the folder or zip, if that has several.
            up: The file's up axis, if its format does not say.
            animation: The name or number of a clip to play.
        """
        asset = asset_of(self._link.client, source, entry)
        placement = given(asset=asset.id, hash=asset.hash, up=up, animation=animation)
        return self._put(id, merge(dict(fields), "model", placement))

    def add_camera(
        self,
        id: str | None = None,
        *,
        fov_y_deg: float | None = None,
        intrinsics: ArrayLike | None = None,
        size: tuple[int, int] | None = None,
        distortion: ArrayLike | None = None,
        axes: Literal["opengl", "opencv"] | None = None,
        frustum: float | None = None,
        **fields: Unpack[NodeFields],
    ) -> Node:
        """A camera, by its field of view or by a calibration. Aim it with `look_at`.

        Args:
            intrinsics: OpenCV's (3, 3) camera matrix, for images of `size`: (width, height).
            distortion: OpenCV's k1, k2, p1, p2 and k3.
            axes: "opengl", the default, looks down -Z with +Y up; "opencv" down +Z with +Y down.
            frustum: Draws the camera's edges, this many metres deep.
        """
        calibration = None
        if intrinsics is not None or size is not None or distortion is not None:
            if (
                intrinsics is None
                or size is None
                or (k := floats(intrinsics)).shape != (3, 3)
                or k[0, 1]
                or k[2, :2].any()
            ):
                raise ValueError(
                    "A calibration needs intrinsics=[[fx, 0, cx], [0, fy, cy], [0, 0, 1]] and size=(w, h)."
                )
            bend = None if distortion is None else floats(distortion).ravel()
            calibration = given(
                fx=k[0, 0], fy=k[1, 1], cx=k[0, 2], cy=k[1, 2], width=size[0], height=size[1], distortion=bend
            )
        edges = None if frustum is None else {"depth": frustum}
        camera = given(fov_y_deg=fov_y_deg, intrinsics=calibration, axes=axes, frustum=edges)
        return self._put(id, merge(dict(fields), "camera", camera))

    def add_lidar(
        self,
        id: str | None,
        elevations_deg: ArrayLike,
        columns: int,
        *,
        azimuth_deg: tuple[float, float] | None = None,
        min_range: float | None = None,
        max_range: float | None = None,
        **fields: Unpack[NodeFields],
    ) -> Node:
        """A lidar, with +X forward and +Z up."""
        sweep = given(elevations_deg=elevations_deg, columns=columns, azimuth_deg=azimuth_deg)
        return self._put(id, merge(dict(fields), "lidar", sweep | given(min_range=min_range, max_range=max_range)))

    def add_light(
        self,
        id: str | None = None,
        type: Literal["directional", "point", "spot"] = "point",
        *,
        intensity: float | None = None,
        range: float | None = None,
        outer_cone_deg: float | None = None,
        **fields: Unpack[NodeFields],
    ) -> Node:
        """A light of that `color`. Aim it with `look_at`. A scene that has one loses its default lighting."""
        color = color_json(fields.pop("color", None))
        light = given(type=type, color=color, intensity=intensity, range=range, outer_cone_deg=outer_cone_deg)
        return self._put(id, merge(dict(fields), "light", light))

    def add_zone(
        self,
        id: str | None = None,
        size: ArrayLike | None = None,
        *,
        radius: float | None = None,
        watch: Sequence[str] | None = None,
        **fields: Unpack[NodeFields],
    ) -> Node:
        """An unseen box, or with `radius` a sphere, for `on_enter` and `on_leave`. Only `watch`'s tags count."""
        zone = given(shape="box" if radius is None else "sphere", size=size, radius=radius, tags=watch)
        return self._put(id, merge(dict(fields), "zone", zone))

    def add_slider(
        self,
        id: str,
        min: float = 0,
        max: float = 1,
        value: float | None = None,
        *,
        step: float | None = None,
        **options: Unpack[ControlOptions],
    ) -> Control[float]:
        return self._control(id, type="slider", min=min, max=max, value=value, step=step, **options)

    def add_number(
        self,
        id: str,
        value: float | None = None,
        *,
        min: float | None = None,
        max: float | None = None,
        step: float | None = None,
        **options: Unpack[ControlOptions],
    ) -> Control[float]:
        return self._control(id, type="number", min=min, max=max, value=value, step=step, **options)

    def add_checkbox(self, id: str, value: bool = False, **options: Unpack[ControlOptions]) -> Control[bool]:
        return self._control(id, type="checkbox", value=value, **options)

    def add_select(
        self, id: str, choices: Sequence[Option], value: Option | None = None, **options: Unpack[ControlOptions]
    ) -> Control[Option]:
        return self._control(id, type="select", options=list(choices), value=value, **options)

    def add_text_field(self, id: str, value: str = "", **options: Unpack[ControlOptions]) -> Control[str]:
        return self._control(id, type="text", value=value, **options)

    def add_color_picker(self, id: str, value: str = "#ffffff", **options: Unpack[ControlOptions]) -> Control[str]:
        return self._control(id, type="color", value=value, **options)

    def add_readout(
        self, id: str, value: str | float | None = None, **options: Unpack[ControlOptions]
    ) -> Control[str | float | None]:
        """A value that the page shows, and cannot change."""
        return self._control(id, type="readout", value=value, **options)

    def add_button(self, id: str, **options: Unpack[ControlOptions]) -> Button:
        self._control(id, type="button", **options)
        return Button(self._link, id)

    def _shape(self, id: str | None, fields: Mapping[str, Any], **shape: Any) -> Node:
        return self._put(id, merge(dict(fields), "mesh", given(**shape)))

    def _put(self, id: str | None, fields: Mapping[str, Any], mesh: bytes | None = None) -> Node:
        if id is None:
            # The page's outliner shows ids, so it says what the node is.
            kinds = (kind for kind in ("mesh", "model", "camera", "lidar", "light", "zone") if kind in fields)
            kind = "mesh" if mesh else (fields.get("mesh") or {}).get("shape") or next(kinds, "group")
            id = f"{kind}-{secrets.token_hex(6)}"
        if not isinstance(id, str):
            raise TypeError(f"The first argument is the node's id, a string, and not a {type(id).__name__}.")
        self._link.put_node(id, fields if mesh is None else {**fields, "mesh": {"id": id}}, mesh)
        return Node(self._link, id)

    def _control(self, id: str, **fields: Any) -> Control[Any]:
        # The callback of the control that this one replaces must not hear its first value.
        self._link.listener.forget(id, "control", "press")
        self._link.write("PUT", f"/controls/{segment(id)}", given(**fields))
        return Control(self._link, id)
