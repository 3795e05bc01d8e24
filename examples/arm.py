#!/usr/bin/env python3
"""An arm with a wrist camera. Each pose is checked for collisions; from each free one come colour, depth and ids.

The depth is unprojected with the camera that came with it, and held against the boxes that it should land on.
"""

from __future__ import annotations

import argparse
import io
import json
import math
import struct
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from diorama import call, new_scene, send

INTRINSICS = {"fx": 260.0, "fy": 258.0, "cx": 161.3, "cy": 118.7, "width": 320, "height": 240}
# id: size, position, colour
BOXES = {
    "table": ([1.6, 1.4, 0.04], [0.35, 0, -0.02], "#b9a583"),
    "red block": ([0.08, 0.08, 0.08], [0.5, -0.06, 0.04], "#d0402f"),
    "blue block": ([0.06, 0.12, 0.05], [0.42, 0.12, 0.025], "#2f6fd0"),
    "pillar": ([0.1, 0.1, 0.7], [0.2, -0.38, 0.35], "#8d949c"),
}
# id: the axis that it turns about, and the length of the link that follows along its Z
JOINTS = {
    "turret": ([0, 0, 1], 0.25),
    "shoulder": ([0, 1, 0], 0.4),
    "elbow": ([0, 1, 0], 0.35),
    "wrist": ([0, 1, 0], 0.1),
}
# Degrees for each joint. The third pose swings into the pillar, and the fourth goes through the table.
POSES = [[0, 15, 80, 75], [25, 25, 85, 80], [-62, 25, 85, 60], [0, 82, 60, 38], [-15, 5, 95, 55]]


def build(scene: str) -> None:
    nodes: list[dict[str, Any]] = [{"id": "cell"}]
    for name, (size, position, color) in BOXES.items():
        mesh = {"shape": "box", "size": size}
        nodes.append({"id": name, "parent": "cell", "mesh": mesh, "position": position, "material": {"color": color}})
    parent, reach = None, 0.0
    for joint, (_, length) in JOINTS.items():
        tube = {"shape": "cylinder", "radius": 0.035, "height": length}
        link = {"id": f"{joint} link", "mesh": tube, "position": [0, 0, length / 2]}
        nodes.append({"id": joint, "parent": parent, "position": [0, 0, reach], "children": [link]})
        parent, reach = joint, length
    # With OpenCV's axes a camera looks along +Z, as the last link does.
    camera = {"axes": "opencv", "intrinsics": INTRINSICS}
    nodes.append({"id": "eye", "parent": parent, "position": [0, 0, reach + 0.005], "camera": camera})
    call("POST", f"{scene}/nodes", nodes)


def move(scene: str, angles: list[int]) -> int:
    ops = [
        {"op": "patch", "id": joint, "node": {"axisAngle": {"axis": axis, "angleDeg": angle}}}
        for (joint, (axis, _)), angle in zip(JOINTS.items(), angles)
    ]
    return int(call("POST", f"{scene}/batch", {"ops": ops})["revision"])


def numbers(npy: bytes, code: str) -> tuple[Any, ...]:
    """The values of a .npy file of 4-byte numbers, row by row. With NumPy: np.load(the zip)["depth"]."""
    start = 10 + struct.unpack_from("<H", npy, 8)[0]
    return struct.unpack_from(f"<{(len(npy) - start) // 4}{code}", npy, start)


def world_points(capture: zipfile.ZipFile) -> Iterator[tuple[str, list[float]]]:
    """For each pixel that shows something: the node, and the point in the world."""
    about = json.loads(capture.read("capture.json"))
    k, m = about["intrinsics"], about["pose"]["matrix"]
    depths, ids = numbers(capture.read("depth.npy"), "f"), numbers(capture.read("ids.npy"), "I")
    for pixel, (z, number) in enumerate(zip(depths, ids)):
        if number:
            v, u = divmod(pixel, about["width"])
            x, y = (u - k["cx"]) / k["fx"] * z, (v - k["cy"]) / k["fy"] * z
            yield about["nodes"][str(number)], [m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] for i in range(3)]


def distance_to_surface(box: str, point: list[float]) -> float:
    size, centre, _ = BOXES[box]
    beyond = [abs(p - c) - s / 2 for p, c, s in zip(point, centre, size)]
    return math.hypot(*(max(b, 0) for b in beyond)) or -max(beyond)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder for the captures")
    output = parser.parse_args().output
    scene = new_scene("arm", up="z", shadows=True)
    build(scene)
    for number, angles in enumerate(POSES, 1):
        revision = move(scene, angles)
        # From the shoulder on, since the turret stands on the table.
        pairs = call("POST", f"{scene}/collisions?revision={revision}", {"a": "shoulder", "b": "cell"})["pairs"]
        if pairs:
            print(f"Pose {number} collides: " + ", ".join(f"{a} with {b}" for a, b in pairs))
            continue
        capture = zipfile.ZipFile(io.BytesIO(send("GET", f"{scene}/capture?camera=eye&revision={revision}")[0]))
        capture.extractall(output / f"pose-{number}")
        points = [(node, point) for node, point in world_points(capture) if node in BOXES]
        worst = max(distance_to_surface(node, point) for node, point in points)
        seen = ", ".join(sorted({node for node, _ in points}))
        print(f"Pose {number} sees {seen}: {len(points)} points, at most {worst * 1000:.4f} mm from their surfaces")
        if worst > 0.001:
            sys.exit("That is over a millimetre.")


if __name__ == "__main__":
    main()
