from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from diorama import Scene

MATRIX = [[60, 0, 33.3], [0, 58, 22.7], [0, 0, 1]]


@pytest.fixture
def room(scene: Scene) -> Scene:
    with scene.batch():
        scene.add_plane("floor", 12)
        scene.add_box("crate", position=(0, 0.5, 0), color="#ff0000", unlit=True, tags=["part"])
        scene.add_sphere("ball", position=(3, 0.5, 0))
    return scene


def test_rays_and_picks(room: Scene) -> None:
    hit = room.raycast((0, 5, 0), (0, -1, 0))
    assert hit and (hit.node, hit.distance, hit.point.tolist(), hit.normal.tolist()) == (
        "crate",
        4,
        [0, 1, 0],
        [0, 1, 0],
    )
    assert room.raycast((0, 5, 0), (0, -1, 0), max_distance=3) is None
    hits = room.raycast_many([(0, 5, 0), (20, 5, 0)], (0, -1, 0), exclude=[room["crate"]])
    assert (hits.nodes, hits.distances.tolist()) == (["floor", None], [5, np.inf])
    assert_array_equal(hits.points, [(0, 0, 0), (np.nan,) * 3])
    assert room.raycast_many(np.zeros((0, 3)), (0, 1, 0)).points.shape == (0, 3)
    picked = room.pick(256, 256, eye=(3, 5, 1), target=(3, 0.5, 0), clip=[(1, 0, 0, 2), (0, 1, 0, 0.1)])
    assert picked and picked.node == "ball"


def test_what_meets_and_what_is_near(room: Scene) -> None:
    assert room.collisions("crate") == [("crate", "floor")]
    assert room.collisions(room["crate"], ignore=[("floor", room["crate"])]) == []
    assert room.overlaps(sphere=((2, 1, 0), 0.9)) == room.overlaps(box=[(2, 0.2, -1), (4, 1, 1)]) == ["ball"]
    assert room.overlaps("crate") == ["floor"]
    assert room.overlaps(zone=room.add_zone(radius=9, watch=["part"])) == ["crate"]
    gap = room.distance("crate", "ball")
    assert gap and gap.nodes == ("crate", "ball")
    assert_allclose([gap.distance, *gap.points[:, 0]], (2, 0.5, 2.5), atol=1e-6)
    assert room.distance("crate", "ball", max_distance=1) is None
    assert [(near.node, near.distance) for near in room.nearest((0, 3, 0), 2)] == [("crate", 2), ("floor", 3)]
    assert_array_equal(np.array(room.bounds), [(-6, 0, -6), (6, 1, 6)])


@pytest.mark.parametrize(
    "camera",
    [
        {"fov_y_deg": 50},
        {"camera": {"ortho_height": 4}},
        {"intrinsics": MATRIX, "size": (64, 48), "axes": "opencv"},
        {"intrinsics": MATRIX, "size": (64, 48), "distortion": [[-0.28, 0.07, 0.01, -0.008, 0.002]]},
    ],
)
def test_the_points_of_a_capture_lie_on_what_they_show(room: Scene, camera: Any) -> None:
    eye = room.add_camera(position=(2, 2, 3), look_at="crate", **camera)
    capture = room.capture(eye, width=64, height=48)
    crate, floor = capture.mask("crate"), capture.mask(room["floor"])

    assert crate.sum() > 100 and floor.sum() > 1000
    # With distortion, a pixel at an edge may lie just past it, in the plane of its face.
    assert_allclose(abs(abs(capture.points[crate] - (0, 0.5, 0)) - 0.5).min(axis=1), 0, atol=1e-3)
    assert_allclose(capture.points[floor][:, 1], 0, atol=2e-3)
    assert_array_equal(np.isnan(capture.points[..., 0]), capture.ids == 0)
    assert_array_equal(capture.color, room.render(eye, width=64, height=48).pixels)
    assert_allclose(capture.pose, eye.world_matrix, atol=1e-12)


def test_instances_have_boxes_and_poses(room: Scene) -> None:
    eye = room.add_camera(intrinsics=MATRIX, size=(64, 48), position=(0, 0.5, 4))
    capture = room.capture(eye, ["ids", "boxes", "normals"], instances="part")
    (crate,) = capture.objects
    rows, columns = np.nonzero(capture.mask("crate"))

    assert crate.box == (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1)
    assert_allclose(crate.pose[:3, 3], (0, 0, 4))
    assert_allclose(capture.normals[23, 33], (0, 0, -1), atol=1e-3)
    assert_array_equal(capture.intrinsics, MATRIX)
    with pytest.raises(ValueError, match="Name 'depth' among its outputs"):
        _ = capture.points


def test_a_scan_has_ranges_and_points(room: Scene) -> None:
    lidar = room.add_lidar("lidar", np.linspace(-30, 0, 2), 4, position=(-2, 0.5, 0), euler_deg=(-90, 0, 0))
    scan = room.scan(lidar)
    assert_allclose(scan.ranges, [[1, 1, 1, 1], [0, 0, 1.5, 0]], atol=1e-6)
    assert_allclose(scan.points[scan.mask("crate")], [(-0.5, 0.5, 0)], atol=1e-6)
    assert np.isnan(scan.points[1, 0]).all()


def test_a_light_has_the_colour_that_it_is_given(scene: Scene) -> None:
    scene.update(environment_intensity=0)
    scene.add_box()
    scene.add_light("lamp", "spot", color=(0, 255, 0), intensity=20, position=(0, 0, 3), look_at=(0, 0, 0))
    red, green, _, _ = scene.render(eye=(0, 0, 3), target=(0, 0, 0), width=8, height=8).pixels[4, 4]
    assert green > 100 > red


def test_bodies_fall_and_can_be_pushed(room: Scene) -> None:
    box = room.add_box("box", 0.5, position=(0, 3, 0), body={"mass": 2})
    trial = room.simulate(dry_run=True)
    assert (trial.at_rest, trial.contacts, box.position[1]) == (True, [("box", "crate")], 3)
    assert room.simulate().moved == ["box"]
    assert_allclose([box.position, trial.positions["box"]], [(0, 1.25, 0)] * 2, atol=5e-3)
    box.push((0, 20, 0))
    assert room.simulate(0.5).seconds == 0.5
    assert_allclose(box.position[1], 1.25 + 10 * 0.5 - 9.81 * 0.5**2 / 2, atol=0.03)


def test_a_node_follows_the_path_that_was_found(room: Scene) -> None:
    room.update(clock={"time": 100, "speed": 0})
    robot = room.add_box("robot", 0.4, parent=room.add(position=(0, 0, 7), scale=2), world_position=(-3, 0.4, 0))
    route = room.find_path(robot, (1.5, 0, 0), radius=0.4)
    assert route.complete and 4.5 < route.length < 6

    robot.follow(route, speed=2)
    assert_allclose(robot.world_position, (-3, 0.4, 0), atol=0.02)
    assert_allclose(room.at(time=200)["robot"].world_position, (1.5, 0.4, 0), atol=0.02)
    travelled = room.at(time=100.5)["robot"].world_position - robot.world_position
    assert_allclose(np.linalg.norm(travelled), 1, atol=0.02)
    lost, found = room.find_paths([((50, 0, 0), "crate"), ((-4, 0, 4), np.array([4, 0, 4]))])
    assert (lost.complete, lost.reason, lost.points.shape, found.length) == (False, "noGroundAtStart", (0, 3), 8)
