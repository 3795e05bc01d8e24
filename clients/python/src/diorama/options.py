"""The keyword arguments that many calls share. They are api.yaml's fields, in Python's spelling."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from .assets import Asset
from .wire import Named

NodeRef = Named | str
"""A node, or its id."""

Color = str | ArrayLike
""""#rrggbb", whole numbers up to 255, or linear floats up to 1. A fourth number is the alpha."""

Source = str | os.PathLike[str] | Asset
"""A path on this machine, or what has been uploaded."""

Component = Mapping[str, Any] | None
"""An object of api.yaml, with its keys in either spelling. None removes it."""


class MaterialFields(TypedDict, total=False):
    color: Color | None
    opacity: float | None
    metallic: float | None
    roughness: float | None
    emissive: Color | None
    unlit: bool | None
    double_sided: bool | None
    wireframe: bool | None
    point_size: float | None
    line_width: float | None
    color_by: Literal["rgb", "intensity", "height", "classification"] | None
    alpha_mode: Literal["opaque", "mask", "blend"] | None
    texture: Source | ArrayLike | None


class NodeFields(MaterialFields, total=False):
    parent: NodeRef | None
    keep: Literal["local", "world"]
    name: str | None
    tags: Sequence[str] | None
    data: Any
    label: str | Component
    visible: bool
    role: Literal["solid", "visual", "collision", "helper"] | None

    position: ArrayLike
    rotation: ArrayLike
    """A quaternion: x, y, z, w."""
    scale: ArrayLike
    matrix: ArrayLike
    """(4, 4), with the translation in the last column."""
    rotation_wxyz: ArrayLike
    euler_deg: ArrayLike
    euler_order: Literal["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]
    axis_angle: Component
    world_position: ArrayLike
    world_rotation: ArrayLike
    look_at: NodeRef | ArrayLike | Component
    rotate_by: Component
    translate_by: ArrayLike
    space: Literal["local", "parent", "world"]
    pin_world: bool

    mesh: Component
    material: Component
    model: Component
    camera: Component
    frustum_image: Source | ArrayLike | None
    """What a camera shows at the far end of its frustum."""
    lidar: Component
    light: Component
    body: bool | Component
    hollow: bool
    joint: Component
    link: bool | Literal["free"]
    controllers: Sequence[Mapping[str, Any]] | None
    zone: Component
    particles: Component
    lod: Component
    switch: Component
    billboard: bool | str | Component
    cell: bool | Component
    portal: Component
    static: bool
    fixed_bounds: Component
    cull: Literal["auto", "never"]
    bounding_volume: Literal["box", "sphere", "obb"] | None


class Settings(TypedDict, total=False):
    up: Literal["y", "z"]
    background: Color | None
    """Or "transparent", or "environment"."""
    shadows: bool
    exposure: float
    tone_mapping: Literal["neutral", "none"]
    environment: Source | None
    environment_intensity: float | None
    occlusion: bool
    gravity: ArrayLike | None
    physics: Component
    clock: Component


class View(TypedDict, total=False):
    eye: ArrayLike
    target: ArrayLike
    up: ArrayLike
    frame: NodeRef
    fov_y_deg: float
    ortho_height: float
    near: float
    far: float
    width: int
    height: int
    background: Color
    """Or "transparent", or "environment"."""
    antialias: bool
    clip: Sequence[ArrayLike]
    exclude: Sequence[NodeRef]
    show: Literal["collision", "navmesh", "collision,navmesh"]
    max_items: int
    occlusion: bool
    portals: bool
    min_size_px: float
    max_error_px: float
    max_points: int


class ThumbnailOptions(TypedDict, total=False):
    width: int
    height: int
    background: str
    view: Literal["auto", "front", "back", "left", "right", "top", "bottom", "iso"]
    azimuth_deg: float
    elevation_deg: float
    up: str
    shadow: bool
    variant: str
    environment: str


class Filter(TypedDict, total=False):
    exclude: Sequence[NodeRef]
    include_hidden: bool


class RayOptions(Filter, total=False):
    min_distance: float
    max_distance: float
    tolerance: float


class Agent(TypedDict, total=False):
    radius: float
    height: float
    max_climb: float
    max_slope_deg: float


class ControlOptions(TypedDict, total=False):
    label: str
    group: str
