"""From the keyword arguments of `options` to the API's JSON."""

from __future__ import annotations

import difflib
import hashlib
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from .assets import Asset
from .binary import is_8_bit
from .client import Client
from .options import MaterialFields, NodeFields
from .wire import from_matrix, spelled


def node_json(client: Client, scene: str, node: str, fields: Mapping[str, Any], durable: bool) -> dict[str, Any]:
    """Uploads any image among the fields."""

    def texture(image: Any, use: str) -> dict[str, Any]:
        if image is None:
            return {"texture": None}
        if isinstance(image, str | os.PathLike | Asset):
            asset = asset_of(client, image)
        else:
            # One asset for each place, so that a feed of images replaces its last and does not pile up.
            place = hashlib.sha256(f"{scene}/{node}/{use}".encode()).hexdigest()[:16]
            asset = client.upload_image(image, f"{node[:100]}-{place}", durable=durable)
        return {"texture": asset.id, "textureHash": asset.hash}

    for name in fields.keys() - NodeFields.__annotations__.keys():
        similar = difflib.get_close_matches(name, NodeFields.__annotations__, n=1)
        raise TypeError(f"A node has no field {name!r}." + "".join(f" Did you mean {other!r}?" for other in similar))
    rest = dict(fields)
    material = {name: rest.pop(name) for name in MaterialFields.__annotations__ if name in rest}
    if "color" in material:
        material["color"] = color_json(material["color"])
    if "emissive" in material:
        material["emissive"] = color_json(material["emissive"])
    if "texture" in material:
        material |= texture(material["texture"], "texture")
    if material:
        merge(rest, "material", material)
    if "frustum_image" in rest:
        frustum = (rest.get("camera") or {}).get("frustum") or {}
        merge(rest, "camera", {"frustum": {**frustum, **texture(rest.pop("frustum_image"), "frustum")}})
    if rest.get("matrix") is not None:
        rest["matrix"] = from_matrix(rest["matrix"])
    if "look_at" in rest and not isinstance(rest["look_at"], Mapping):
        rest["look_at"] = {"target": rest["look_at"]}
    return spelled(rest)


def settings_json(client: Client, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Uploads the environment, if there is one."""
    body = dict(settings)
    if "background" in body:
        body["background"] = color_json(body["background"])
    if body.get("environment") is not None:
        asset = asset_of(client, body["environment"])
        body |= {"environment": asset.id, "environmentHash": asset.hash}
    return spelled(body)


def view_query(camera: Any, view: Mapping[str, Any]) -> dict[str, Any]:
    return {**view, "camera": camera, "background": color_json(view.get("background"))}


def color_json(color: Any) -> Any:
    if color is None or isinstance(color, str) or not is_8_bit(levels := np.asarray(color)):
        return color
    if levels.shape not in ((3,), (4,)) or levels.min() < 0 or levels.max() > 255:
        raise ValueError(f"A colour has 3 or 4 whole numbers from 0 to 255, or floats from 0 to 1; not {color!r}.")
    return "#" + bytes(levels.tolist()).hex()


def asset_of(client: Client, source: str | os.PathLike[str] | Asset, entry: str | None = None) -> Asset:
    return source if isinstance(source, Asset) else client.upload(source, entry=entry)


def merge(fields: dict[str, Any], component: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """Adds to a component, which the caller may have given in part too."""
    fields[component] = {**(fields.get(component) or {}), **values}
    return fields
