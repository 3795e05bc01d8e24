#!/usr/bin/env python3
"""A warehouse twin: 500 robots circle the racks at 30 Hz, and carry totes to the dock.

Click a robot in the page to print it. Restart the service, and all goes on where it was. Ctrl-C ends it.
"""

from __future__ import annotations

import contextlib
import itertools
import math
import struct
import threading
import time
from typing import Any

from diorama import call, events, new_scene, send

RACKS, ROBOTS_PER_RACK, HERTZ = 25, 20, 30
RACK_LENGTH, RACK_SPACING, LANE = 40.0, 4.0, 1.0  # metres; a lane runs on each side, LANE from the rack's middle
LAP = 2 * RACK_LENGTH + 2 * math.pi * LANE
SPEED = 1.5  # metres a second
ROBOTS = range(RACKS * ROBOTS_PER_RACK)


def box(size: list[float], position: list[float], color: str) -> dict[str, Any]:
    return {"mesh": {"shape": "box", "size": size}, "position": position, "material": {"color": color}}


def shelf_place(robot: int) -> dict[str, Any]:
    """Where the robot's tote waits, in its rack's space."""
    rack, slot = divmod(robot, ROBOTS_PER_RACK)
    return {"parent": f"rack-{rack}", "position": [(slot + 0.5) * RACK_LENGTH / ROBOTS_PER_RACK, 0, 0.65]}


def build(scene: str) -> None:
    width = RACKS * RACK_SPACING
    nodes = [{"id": "floor", **box([RACK_LENGTH + 10, width + 4, 0.1], [20, width / 2 - 2, -0.05], "#6d737c")}]
    for rack in range(RACKS):
        shelves = [box([RACK_LENGTH, 0.8, 0.06], [RACK_LENGTH / 2, 0, z], "#d9822b") for z in (0.47, 1.3)]
        posts = [box([0.08, 0.8, 1.4], [x, 0, 0.7], "#2f5d9e") for x in range(0, int(RACK_LENGTH) + 1, 4)]
        nodes.append({"id": f"rack-{rack}", "position": [0, rack * RACK_SPACING, 0], "children": shelves + posts})
    for robot in ROBOTS:
        body = box([0.9, 0.6, 0.3], pose(robot, 0)[0], "#f2c230")
        nodes.append({"id": f"robot-{robot}", "tags": ["robot"], **body})
        nodes.append({"id": f"tote-{robot}", **box([0.5, 0.4, 0.3], [0, 0, 0], "#3fa56b"), **shelf_place(robot)})
    # A zone is not drawn, so its place is painted on the floor.
    paint = box([2.5, 5 * RACK_SPACING, 0.02], [-1.5, 2 * RACK_SPACING, 0], "#4aa3ff")
    zone = {"shape": "box", "size": [2.5, 5 * RACK_SPACING, 2], "tags": ["robot"]}
    nodes.append({"id": "dock", "zone": zone, "label": "Dock", **paint})
    call("POST", f"{scene}/nodes", nodes)


def progress(robot: int, tick: int) -> float:
    """Metres into the lap."""
    rack, slot = divmod(robot, ROBOTS_PER_RACK)
    return (slot * LAP / ROBOTS_PER_RACK + rack * LAP / RACKS + tick * SPEED / HERTZ) % LAP


def pose(robot: int, tick: int) -> tuple[list[float], list[float]]:
    """Out along one side of the rack, around its end, and back along the other."""
    back, along = divmod(progress(robot, tick), LAP / 2)
    turn = max(0.0, along - RACK_LENGTH) / LANE
    x, y = min(along, RACK_LENGTH) + LANE * math.sin(turn), -LANE * math.cos(turn)
    if back:
        x, y, turn = RACK_LENGTH - x, -y, turn + math.pi
    return [x, y + robot // ROBOTS_PER_RACK * RACK_SPACING, 0.15], [0, 0, math.sin(turn / 2), math.cos(turn / 2)]


def binary_poses(tick: int) -> bytes:
    """The pose form of docs/formats.md, with positions and rotations as 32-bit floats."""
    ids = [f"robot-{robot}".encode() for robot in ROBOTS]
    positions, rotations = zip(*(pose(robot, tick) for robot in ROBOTS))
    numbers = list(itertools.chain(*positions, *rotations))
    head = b"DIOP" + struct.pack("<II", 1 | 2 | 8, len(ids))
    return head + b"".join(struct.pack("<H", len(i)) + i for i in ids) + struct.pack(f"<{len(numbers)}f", *numbers)


def tote_moves(tick: int) -> list[dict[str, Any]]:
    """A robot takes its tote as it passes it. At the end of the lap the tote goes back on the shelf."""
    ops = []
    for robot in ROBOTS:
        before, now, shelf = progress(robot, tick - 1), progress(robot, tick), shelf_place(robot)
        if before < shelf["position"][0] <= now:
            aboard = {"parent": f"robot-{robot}", "position": [0, 0, 0.3]}
            ops.append({"op": "patch", "id": f"tote-{robot}", "node": aboard})
        elif now < before:
            ops.append({"op": "patch", "id": f"tote-{robot}", "node": shelf})
    return ops


def report(scene: str) -> None:
    for name, event in events(scene):
        if name == "enter":
            print(f"{event['node']} entered the {event['zone']}")
        elif name == "click" and event["node"]:
            node = call("GET", f"{scene}/nodes/{event['node']}")
            if (node["parent"] or "").startswith("robot-"):
                node = call("GET", f"{scene}/nodes/{node['parent']}")
            if "robot" in node.get("tags", []):
                x, y, _ = node["world"]["position"]
                print(
                    f"Clicked {node['id']} at ({x:.1f}, {y:.1f}), carrying {', '.join(node['children']) or 'nothing'}"
                )


def main() -> None:
    scene = new_scene("warehouse", up="z")
    build(scene)
    threading.Thread(target=report, args=(scene,), daemon=True).start()
    due = time.monotonic()
    for tick in itertools.count(1):
        # Poses that the next tick replaces need not wait for the disk; a tote's change of hands does.
        send("POST", f"{scene}/transforms?durable=false", binary_poses(tick))
        if ops := tote_moves(tick):
            call("POST", f"{scene}/batch", {"ops": ops})
        due = max(due + 1 / HERTZ, time.monotonic())
        time.sleep(max(0.0, due - time.monotonic()))


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
