import multiprocessing
import threading
from datetime import datetime
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from diorama import Client, Refused, Scene, link


def mesh(scene: Scene, id: str) -> Any:
    return scene.client.request("GET", f"/scenes/{scene.id}/meshes/{id}")


def meshes(scene: Scene) -> list[str]:
    return [mesh["id"] for mesh in scene.client.items(f"/scenes/{scene.id}/meshes")]


def extent(scene: Scene, id: str) -> Any:
    return np.ptp(np.array(scene[id].bounds), axis=0)


def test_shapes_have_the_sizes_that_they_are_given(scene: Scene) -> None:
    sizes = {
        scene.add_box(size=(1, 2, 3)): (1, 2, 3),
        scene.add_sphere(radius=2): (4, 4, 4),
        scene.add_cylinder(radius=1, height=5): (2, 5, 2),
        scene.add_cone(radius=2, height=1): (4, 1, 4),
        scene.add_capsule(radius=1, height=3): (2, 3, 2),
        scene.add_torus(radius=2, tube=0.5): (5, 1, 5),
        scene.add_plane(size=(2, 3)): (2, 0, 3),
        scene.add_arrow(length=4, radius=0.2): (1, 4, 1),
        scene.add_axes(size=2): (2, 2, 2),
        scene.add_grid(size=6): (6, 0, 6),
    }
    for node, size in sizes.items():
        assert_allclose(extent(scene, node.id), size, atol=1e-6)


def test_a_handle_reads_and_writes_the_service(scene: Scene) -> None:
    cart = scene.add("cart", position=(1, 0, 0), euler_deg=(0, 90, 0), scale=2)
    crate = scene.add_box("crate", parent=cart, position=np.array([0, 0, 1], np.float32), color=(255, 128, 0))
    crate.position += (0, 1, 0)
    crate.label, crate.tags, crate.opacity, crate.visible = "Fragile", ["cargo"], 0.5, False

    seen = Scene(scene.id)["crate"]
    assert_allclose(seen.world_position, (3, 2, 0), atol=1e-12)
    assert (seen.parent, cart.children) == (cart, [crate])
    assert (seen.color, seen.label, seen.tags, seen.opacity, seen.visible) == (
        "#ff8000",
        "Fragile",
        ["cargo"],
        0.5,
        False,
    )
    assert_allclose(cart.matrix @ crate.matrix, crate.world_matrix, atol=1e-12)
    assert_allclose(cart.matrix_in(crate), np.linalg.inv(crate.matrix), atol=1e-12)
    crate.update(parent=None, keep="world")
    assert_allclose(crate.position, (3, 2, 0), atol=1e-12)
    with pytest.raises(AttributeError):
        crate.positon = (0, 0, 0)  # pyright: ignore[reportAttributeAccessIssue]


def test_a_matrix_has_its_translation_in_the_last_column(scene: Scene) -> None:
    matrix = np.array([[0, -2, 0, 7], [2, 0, 0, 8], [0, 0, 2, 9], [0, 0, 0, 1]])
    for parent in (None, scene.add(euler_deg=(10, 20, 30), scale=3)):
        node = scene.add(matrix=matrix, parent=parent)
        assert_array_equal(node.matrix, matrix)
        assert_array_equal(node.position, (7, 8, 9))
        assert_allclose(node.scale, (2, 2, 2))
        assert_allclose(abs(node.rotation), (0, 0, 0.5**0.5, 0.5**0.5), atol=1e-12)


def test_keys_are_respelled_except_in_data(scene: Scene) -> None:
    node = scene.add_box(body={"angular_velocity": (0, 1, 0)}, data={"part_no": {"in_stock": np.int64(3)}})
    assert node.read()["body"]["angularVelocity"] == [0, 1, 0]
    assert node.data == {"part_no": {"in_stock": 3}}
    assert scene.nodes(where="data.part_no.in_stock>2") == [node]
    node.data = {"kg": 1}
    assert node.data == {"kg": 1}


@pytest.mark.parametrize("id", ["a b", "50%", "%2E%2E", "a?b#c", "a,b", "a;b", "a+b", "棚-1", "..."])
def test_any_id_names_its_own_node(id: str, scene: Scene) -> None:
    scene.add_box("a")
    scene.add_box("b")
    node = scene.add_points(id, [(0, 0, 0)])
    node.set_points([(1, 2, 3)])
    scene.set_poses([id], [(1, 1, 1)])
    assert_array_equal(np.array(node.bounds)[0], (2, 3, 4))
    assert {"a", "b"} & set(scene.capture(outputs=["ids"], exclude=[node], width=8, height=8).nodes.values())
    node.remove()
    assert (id in scene, meshes(scene), len(scene.nodes())) == (False, [], 2)


def test_dots_cannot_climb_out_of_a_path(scene: Scene) -> None:
    with pytest.raises(ValueError, match="cannot be an id"):
        scene.control("..").remove()
    assert scene.id in scene.client.scenes()


def test_a_refusal_has_the_detail_and_changes_nothing(scene: Scene) -> None:
    scene.add_points("cloud", [(1, 1, 1)])
    before = scene.revision
    with pytest.raises(Refused, match="^Node 'cloud': Unknown field 'mas'. Did you mean 'mass'") as refused:
        scene.add_points("cloud", [(2, 2, 2)], body={"mas": 1})
    assert (refused.value.status, refused.value.pointer, scene.revision) == (422, "/ops/1/node/body/mas", before)


def test_adding_again_replaces_and_keeps_the_children(scene: Scene) -> None:
    scene.add_box("a", position=(1, 0, 0))
    child = scene.add(parent="a")
    again = scene.add_sphere("a")
    assert (again.children, again.position.tolist(), again.read()["mesh"]["shape"]) == ([child], [0, 0, 0], "sphere")


def test_a_batch_is_one_revision_or_none(scene: Scene) -> None:
    before, reused = scene.revision, np.zeros(3)
    with scene.batch():
        for x in range(3):
            reused[0] = x
            scene.add_box(f"box-{x}", position=reused)
        scene.add_points("cloud", [(0, 0, 0)]).set_points([(5, 5, 5)])
        scene.set_poses(["box-0"], scales=(2, 2, 2))
        assert "box-0" not in scene
    assert scene.revision == before + 1
    assert [scene[f"box-{x}"].position[0] for x in range(3)] == [0, 1, 2]
    assert (mesh(scene, "cloud")["positions"], scene["box-0"].scale[0]) == ([5, 5, 5], 2)

    with pytest.raises(Refused, match="nobody"), scene.batch():
        scene["cloud"].remove()
        scene["nobody"].visible = False
    with pytest.raises(ValueError, match="before or after"), scene.batch():
        scene.add_box("never")
        scene.add_slider("speed")
    assert (scene.revision, meshes(scene)) == (before + 1, ["cloud"])


def test_another_thread_stays_out_of_a_batch(scene: Scene) -> None:
    with scene.batch():
        Scene(scene.id).add("gathered")
        other = threading.Thread(target=scene.add, args=("alone",))
        other.start()
        other.join()
        assert scene.nodes() == [scene["alone"]]
    assert "gathered" in scene


@pytest.mark.parametrize("kind", [np.float32, np.float64, ">f8"])
def test_poses_arrive_exactly(scene: Scene, kind: Any) -> None:
    with scene.batch():
        nodes = [scene.add() for _ in range(5)]
    positions = np.random.default_rng(1).uniform(0, 6e6, (3, 5)).astype(kind).T
    scene.set_poses(nodes, positions, np.array([0, 1, 0, 0], kind), positions[::-1], durable=False)
    assert_array_equal([node.position for node in nodes], positions)
    assert_array_equal([node.scale for node in nodes], positions[::-1])
    assert_array_equal(nodes[4].rotation, (0, 1, 0, 0))


def test_meshes_arrive_with_all_their_arrays(scene: Scene) -> None:
    corners, colors = np.eye(3) + 6378137.001, [[0, 0.25, 1], [1, 0, 0], [0, 1, 0]]
    scene.add_mesh("sail", corners, [[0, 2, 1]], normals=(0, 0, 1), colors=colors, uvs=np.eye(3, 2), flat=True)
    sail = mesh(scene, "sail")
    assert_array_equal(sail["positions"], corners.ravel())
    assert (sail["indices"], sail["uvs"], sail["shading"]) == ([0, 2, 1], [1, 0, 0, 1, 0, 0], "flat")
    assert (sail["normals"], sail["colors"][:4]) == ([0, 0, 1] * 3, [0, 0.25, 1, 1])
    scene.add_lines("strip", np.zeros((4, 3)))
    scene.add_lines("pairs", np.zeros((4, 2, 3)))
    assert (mesh(scene, "strip")["mode"], mesh(scene, "pairs")["mode"]) == ("lineStrip", "lines")


@pytest.mark.parametrize(
    ("colors", "linear"),
    [((255, 128, 0), 0.2158), (np.array([255, 128, 0], np.uint8), 0.2158), ((1, 0.5, 0), 0.5), ((1, 1, 0), 1)],
)
def test_whole_numbers_are_8_bit_colours_and_floats_are_linear(scene: Scene, colors: Any, linear: float) -> None:
    scene.add_points("cloud", [(np.nan, 0, 0), (1, 2, 3)], colors)
    assert_allclose(mesh(scene, "cloud")["colors"], (1, linear, 0, 1), atol=1e-4)


def test_a_large_cloud_is_sent_by_itself(scene: Scene, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(link, "_LARGEST_INLINE_MESH", 1000)
    before = scene.revision
    scene.add_points("cloud", np.random.default_rng(1).random((30, 40, 3), np.float32))
    assert next(scene.client.items(f"/scenes/{scene.id}/meshes"))["vertexCount"] == 1200
    assert (scene.revision, "cloud" in scene) == (before + 2, True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.add_points("a", np.zeros((3, 5))), r"\(n, 3\), not \(3, 5\)"),
        (lambda s: s.add_points("a", np.zeros((5, 3)), np.zeros((4, 3))), "5 rows, not 4"),
        (lambda s: s.add_points("a", np.zeros((1, 3)), [(200.0, 0, 0)]), "floats from 0 to 1"),
        (lambda s: s.add_points(np.zeros((5, 3)), np.zeros((5, 3))), "first argument is the node's id"),
        (lambda s: s.add_mesh("a", np.eye(3), [[0, 1, -1]]), "from 0 to 2"),
        (lambda s: s.add_mesh("a", np.zeros((4, 3)), [[0, 1, 2, 3]] * 3), "must be triangles"),
        (lambda s: s.add("a", colour="#ff0000"), "no field 'colour'. Did you mean 'color'"),
        (lambda s: s.add("a", matrix=np.eye(3)), r"\(4, 4\)"),
        (lambda s: s.add("a", position=(np.nan, 0, 0)), "not finite"),
        (lambda s: s.add("a", color=(300, 0, 0)), "0 to 255"),
        (lambda s: s.add("a", texture=np.zeros((3, 8, 8))), "height, width"),
        (lambda s: s.add_camera(intrinsics=np.eye(3)), "size="),
        (lambda s: s.set_poses(["a", "b"], np.zeros((3, 3))), "2 rows, not 3"),
    ],
)
def test_bad_arguments_are_named(scene: Scene, call: Any, message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        call(scene)
    assert scene.nodes() == []


def test_removing_a_node_frees_its_meshes_unless_another_shares_them(scene: Scene) -> None:
    group = scene.add("group")
    scene.add_points("own", [(0, 0, 0)], parent=group)
    scene.add_points("shared", [(0, 0, 0)], parent=group)
    scene.add("copy", mesh={"id": "shared"})
    group.remove()
    assert meshes(scene) == ["shared"]


def test_a_listing_goes_through_all_pages(scene: Scene) -> None:
    for id in "abcde":
        scene.add(id, tags=["x", id])
    assert [node["id"] for node in scene.client.items(f"/scenes/{scene.id}/nodes", limit=2)] == list("abcde")
    assert scene.nodes(tag=["x", "c"]) == [scene["c"]]


def test_the_past_can_be_read_and_brought_back(scene: Scene) -> None:
    crate = scene.add_box("crate", controllers=[{"type": "spin", "axis": "y", "deg_per_second": 90}])
    first = scene.revisions()[0]
    crate.position = (5, 0, 0)

    assert scene.at(first)["crate"].position[0] == 0
    assert scene.at(datetime.now())["crate"].position[0] == 5
    assert scene.at(first.number).raycast((0, 5, 0), (0, -1, 0))
    assert_allclose(scene.at(time=2)["crate"].world_rotation, (0, 1, 0, 0), atol=1e-9)
    assert scene.at(first).url.endswith(f"?revision={first.number}")
    with pytest.raises(ValueError, match="revert"):
        scene.at(first)["crate"].visible = False
    scene.revert(first)
    assert (crate.position[0], len(scene.revisions(2)), len(scene.revisions(None))) == (0, 2, 4)


def test_clearing_keeps_the_history_and_the_tokens(scene: Scene) -> None:
    token = scene.client.request("POST", "/tokens", {"name": "cell", "access": "write", "scenes": [scene.id]})["token"]
    scene.update(shadows=True)
    scene.add_points("cloud", [(0, 0, 0)])
    full = scene.revision

    mine = Scene(scene.id, Client(token=token), clear=True, up="z", background=(255, 255, 255))
    assert (mine.nodes(), meshes(mine), mine.read()["shadows"]) == ([], [], False)
    mine.add_box(controllers=[{"type": "spin", "axis": "z", "deg_per_second": 1}])
    mine.clear()
    assert "end" not in mine.read()["clock"]
    assert (mine.nodes(), mine.read()["up"], mine.read()["background"]) == ([], "z", "#ffffff")
    assert "cloud" in scene.at(full)


def test_opening_a_scene_writes_nothing_and_deleting_it_ends_it(scene: Scene) -> None:
    before = scene.revision
    reader = Scene(scene.id, Client(token=scene.share().partition("share=")[2]))
    assert reader.revision == before
    with pytest.raises(Refused, match="read") as refused:
        reader.add_box()
    assert refused.value.status == 403
    scene.delete(purge=True)
    assert scene.id not in scene.client.scenes()


def read_often(scene: Scene, number: int) -> set[float]:
    return {scene[str(number)].position[0] for _ in range(20)}


@pytest.mark.filterwarnings("ignore:.*fork")
def test_forked_workers_get_their_own_answers(scene: Scene) -> None:
    for number in range(3):
        scene.add(str(number), position=(number, 0, 0))
    forks = multiprocessing.get_context("fork")
    answers = forks.Queue()
    for number in range(3):
        forks.Process(target=lambda n=number: answers.put((n, read_often(scene, n))), daemon=True).start()
    assert dict(answers.get(timeout=60) for _ in range(3)) == {0: {0}, 1: {1}, 2: {2}}
    with forks.Pool(1) as pool:
        assert pool.apply(read_often, (scene, 2)) == {2}
