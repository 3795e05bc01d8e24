#!/usr/bin/env python3
"""Training data for bin picking: drops parts into a bin, photographs each heap, and writes a COCO data set."""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import diorama

KINDS = ["bolt", "ring", "bracket"]
BIN_LENGTH, BIN_WIDTH, BIN_HEIGHT, WALL = 0.36, 0.26, 0.12, 0.01
CAMERA_MATRIX, IMAGE_SIZE = [[800, 0, 319.5], [0, 800, 239.5], [0, 0, 1]], (640, 480)
LEAST_VISIBLE = 0.1  # A part that shows less of itself gets no annotation.


def build_bin(scene: diorama.Scene) -> None:
    scene.add_plane("bench", 3, color="#7d7468")
    bin = scene.add("bin", color="#2d5fa8", roughness=0.6)
    scene.add_box(size=(BIN_LENGTH, BIN_WIDTH, WALL), parent=bin, position=(0, 0, WALL / 2))
    for side in (-1, 1):
        x, y, z = side * BIN_LENGTH / 2, side * BIN_WIDTH / 2, BIN_HEIGHT / 2
        scene.add_box(size=(WALL, BIN_WIDTH + WALL, BIN_HEIGHT), parent=bin, position=(x, 0, z))
        scene.add_box(size=(BIN_LENGTH - WALL, WALL, BIN_HEIGHT), parent=bin, position=(0, y, z))
    scene.add_camera("camera", intrinsics=CAMERA_MATRIX, size=IMAGE_SIZE, axes="opencv")


def add_part(scene: diorama.Scene, id: str, kind: str) -> diorama.Node:
    part = scene.add(id, parent="heap", tags=["part"], body=True, metallic=0.6, roughness=0.4)
    if kind == "bolt":
        scene.add_cylinder(radius=0.008, height=0.07, parent=part, color="#c9ccd1")
        scene.add_cylinder(radius=0.015, height=0.012, parent=part, position=(0, 0, 0.035), color="#c9ccd1")
    elif kind == "ring":
        scene.add_torus(radius=0.024, tube=0.008, parent=part, color="#d9a441")
    else:
        scene.add_box(size=(0.06, 0.035, 0.006), parent=part, color="#c2603c")
        scene.add_box(size=(0.006, 0.035, 0.036), parent=part, position=(0.027, 0, 0.021), color="#c2603c")
    return part


def drop_parts(scene: diorama.Scene, count: int, dice: np.random.Generator) -> dict[str, str]:
    """Makes a new heap, and returns each part's kind."""
    kinds = {f"part-{number}": str(dice.choice(KINDS)) for number in range(count)}
    # They start in layers of six, far enough apart that none touches another.
    places = np.array([(n % 3 - 1, n // 3 % 2 - 0.5, n // 6 + 1) for n in range(count)]) * 0.1
    with scene.batch():
        if "heap" in scene:
            scene["heap"].remove()
        scene.add("heap")
        parts = [add_part(scene, id, kind) for id, kind in kinds.items()]
        turns = dice.normal(size=(count, 4))
        scene.set_poses(parts, places, turns / np.linalg.norm(turns, axis=1, keepdims=True))
    scene.simulate(seconds=2)
    return kinds


def run_lengths(mask: np.ndarray) -> dict[str, Any]:
    """COCO's encoding of a mask: column by column, the lengths of the runs, starting with one of background."""
    pixels = mask.ravel(order="F")
    changes = np.flatnonzero(np.diff(pixels, prepend=False))
    return {"size": list(mask.shape), "counts": np.diff(changes, prepend=0, append=pixels.size).tolist()}


def annotations(capture: diorama.Capture, kinds: dict[str, str]) -> list[dict[str, Any]]:
    return [
        {
            "category_id": KINDS.index(kinds[seen.node]) + 1,
            "bbox": seen.box,
            "area": int(capture.mask(seen.node).sum()),
            "segmentation": run_lengths(capture.mask(seen.node)),
            "iscrowd": 0,
            "visible_fraction": seen.visible_fraction,
            "pose_in_camera": seen.pose.tolist(),
        }
        for seen in capture.objects
        if seen.visible_fraction >= LEAST_VISIBLE
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder for images/, depth/ and annotations.json")
    parser.add_argument("--images", type=int, default=10)
    parser.add_argument("--parts", type=int, default=24, help="in each heap")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for folder in ("images", "depth"):
        (arguments.output / folder).mkdir(parents=True, exist_ok=True)
    dice = np.random.default_rng(arguments.seed)
    scene = diorama.Scene("bin", clear=True, up="z", shadows=True)
    build_bin(scene)
    print(f"Watch at {scene.url}")

    images, labels = [], []
    for number in range(1, arguments.images + 1):
        kinds = drop_parts(scene, arguments.parts, dice)
        eye = dice.uniform((-0.1, -0.2, 0.55), (0.1, -0.05, 0.65))
        scene["camera"].update(position=eye, look_at=(0, 0, 0.04))
        capture = scene.capture("camera", ["color", "depth", "ids", "boxes"], instances="part")

        name, (width, height) = f"{number:06}.png", IMAGE_SIZE
        Image.fromarray(capture.color[..., :3]).save(arguments.output / "images" / name)
        Image.fromarray(np.round(capture.depth * 1000).astype(np.uint16)).save(arguments.output / "depth" / name)
        images.append(
            {"id": number, "file_name": name, "width": width, "height": height, "camera_matrix": CAMERA_MATRIX}
        )
        found = annotations(capture, kinds)
        labels += [{"id": id, "image_id": number, **label} for id, label in enumerate(found, len(labels) + 1)]
        print(f"{name} shows {len(found)} of {len(kinds)} parts")

    categories = [{"id": id, "name": kind, "supercategory": "part"} for id, kind in enumerate(KINDS, 1)]
    about = {"description": f"Parts in a bin, rendered by Diorama with the seed {arguments.seed}"}
    coco = {"info": about, "licenses": [], "images": images, "annotations": labels, "categories": categories}
    (arguments.output / "annotations.json").write_text(json.dumps(coco))
    print(f"{len(labels)} annotations are in {arguments.output / 'annotations.json'}")


if __name__ == "__main__":
    main()
