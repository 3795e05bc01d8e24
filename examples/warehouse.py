#!/usr/bin/env python3
"""A warehouse twin: 500 robots plan their ways between the racks and the dock, carry totes, and move at 30 Hz.

In the page, set their speed, click one to see its way, or move the pallet. Restart the service, and all
goes on where it was. Ctrl-C ends it.
"""

import contextlib
import itertools
import time

import numpy as np

import diorama

ROWS, RACK_STARTS, SLOTS = 10, (8, 37), 25  # Each rack is as many metres long as it has slots.
ROW_SPACING, HERTZ = 5, 30
WIDTH = ROWS * ROW_SPACING
SHELVES = np.array(
    [(x + s + 0.5, (r + 0.5) * ROW_SPACING, 0.65) for r in range(ROWS) for x in RACK_STARTS for s in range(SLOTS)]
)
COUNT = len(SHELVES)


def build(scene: diorama.Scene) -> None:
    with scene.batch():
        scene.add_box("floor", (72, WIDTH + 4, 0.1), position=(32, WIDTH / 2, -0.05), color="#6d737c")
        racks = scene.add("racks")
        for number, (x, y, _) in enumerate(SHELVES[::SLOTS]):
            rack = scene.add(f"rack-{number}", parent=racks, position=(x - 0.5, y, 0))
            for z in (0.47, 1.3):
                scene.add_box(size=(SLOTS, 0.8, 0.06), parent=rack, position=(SLOTS / 2, 0, z), color="#d9822b")
            for along in range(0, SLOTS + 1, 5):
                scene.add_box(size=(0.08, 0.8, 1.4), parent=rack, position=(along, 0, 0.7), color="#2f5d9e")
        scene.add_box("pallet", (2, 2, 1), position=(35, 20, 0.5), color="#b0483a", label="Pallet")
        dock = scene.add_zone("dock", (4, WIDTH, 2), watch=["robot"], position=(0, WIDTH / 2, 0), label="Dock")
        # A zone is not drawn, so its place is painted on the floor.
        scene.add_plane(size=(4, WIDTH), parent=dock, position=(0, 0, 0.01), color="#4aa3ff", role="visual")
        fleet, stock = scene.add("fleet", color="#f2c230"), scene.add("stock")
        for i, shelf in enumerate(SHELVES):
            scene.add_box(f"robot-{i}", (0.8, 0.55, 0.3), parent=fleet, tags=["robot"])
            scene.add_box(f"tote-{i}", (0.5, 0.4, 0.3), parent=stock, position=shelf, color="#3fa56b")


class Fleet:
    """Each robot fetches its own tote, takes it to a place in the dock, and does so again. They do not give way."""

    def __init__(self, scene: diorama.Scene) -> None:
        self.scene = scene
        self.dice = np.random.default_rng(1)
        self.robots = [scene[f"robot-{i}"] for i in range(COUNT)]
        self.beside_shelf = SHELVES * (1, 1, 0) - (0, 1.1, 0)
        self.positions = self.dice.permutation(self.beside_shelf) - (0, 1, 0)
        self.headings = np.zeros(COUNT)
        self.is_loaded = np.zeros(COUNT, bool)
        self.will_arrive = np.zeros(COUNT, bool)
        self.ways: list[list[np.ndarray]] = [[] for _ in range(COUNT)]
        self.hand_over(list(range(0, COUNT, 2)))
        self.plan(list(range(COUNT)))

    def plan(self, robots: list[int]) -> None:
        goals = [(0, self.dice.uniform(1, WIDTH - 1), 0) if self.is_loaded[i] else self.beside_shelf[i] for i in robots]
        trips = zip(self.positions[robots], goals, strict=True)
        routes = self.scene.find_paths(trips, radius=0.5, height=0.7, max_climb=0.05, exclude=["fleet", "stock"])
        for i, route in zip(robots, routes, strict=True):
            # One that has the pallet on top of it has no way, and backs out.
            self.ways[i] = list(route.points[1:]) or [self.positions[i] - (0.5, 0, 0)]
            self.will_arrive[i] = route.complete

    def drive(self, metres: float) -> None:
        ahead = np.array([way[0] for way in self.ways]) - self.positions
        distances = np.linalg.norm(ahead, axis=1)
        moving = distances > 0
        self.positions[moving] += ahead[moving] * np.minimum(1, metres / distances[moving])[:, None]
        self.headings[moving] = np.arctan2(ahead[moving, 1], ahead[moving, 0])
        rotations = np.c_[np.zeros((COUNT, 2)), np.sin(self.headings / 2), np.cos(self.headings / 2)]
        # Poses that the next tick replaces need not wait for the disk.
        self.scene.set_poses(self.robots, self.positions + (0, 0, 0.15), rotations, durable=False)

        for i in np.flatnonzero(distances <= metres):
            self.ways[i].pop(0)
        if stopped := [i for i, way in enumerate(self.ways) if not way]:
            self.hand_over([i for i in stopped if self.will_arrive[i]])
            self.plan(stopped)

    def hand_over(self, robots: list[int]) -> None:
        """At its shelf a robot takes its tote. From the dock the tote goes back on the shelf."""
        with self.scene.batch():
            for i in robots:
                if self.is_loaded[i]:
                    self.scene[f"tote-{i}"].update(parent="stock", position=SHELVES[i])
                else:
                    self.scene[f"tote-{i}"].update(parent=self.robots[i], position=(0, 0, 0.3))
                self.is_loaded[i] = not self.is_loaded[i]

    def show_way(self, click: diorama.Click) -> None:
        i = int(str(click.node).rpartition("-")[2])  # Of the robot or of its tote.
        way = np.array([self.positions[i], *self.ways[i]]) + (0, 0, 0.1)
        self.scene.add_lines("way", way, color="#ff4fd8", line_width=4, role="helper")
        print(f"robot-{i} is on its way to {'the dock' if self.is_loaded[i] else 'its shelf'}")


def main() -> None:
    scene = diorama.Scene("warehouse", clear=True, up="z")
    build(scene)
    fleet = Fleet(scene)
    speed = scene.add_slider("speed", 0, 8, value=1.5, step=0.1, label="Speed, m/s")
    arrivals, count = scene.add_readout("arrivals", 0, label="Arrivals at the dock"), itertools.count(1)
    scene["fleet"].on_click(fleet.show_way)

    @scene["dock"].on_enter
    def _(robot: str) -> None:
        arrivals.value = next(count)

    print(f"Watch at {scene.url}")
    due = time.monotonic()
    while True:
        fleet.drive(speed.value / HERTZ)
        due = max(due + 1 / HERTZ, time.monotonic())
        time.sleep(max(0, due - time.monotonic()))


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
