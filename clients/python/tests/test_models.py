import base64
import json
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import ARM, SQUARE, TRIANGLE, png, write

from diorama import Client, DioramaWarning, Refused, Scene
from diorama.packing import packed


def sent(path: Path, entry: str | None = None) -> set[str]:
    with packed(path, entry) as (file, _):
        if not zipfile.is_zipfile(file):
            return {path.name}
        return {name.partition("/")[2] for name in zipfile.ZipFile(file).namelist()}


def middle(scene: Scene) -> list[int]:
    scene.update(tone_mapping="none")
    return scene.render(eye=(0, 0, 2), target=(0, 0, 0), width=8, height=8).pixels[4, 4, :3].tolist()


@pytest.mark.parametrize("reference", ["maps/oak wood.png", r"C:\Users\me\OAK WOOD.PNG", "-s 1 1 1 maps\\oak wood.png"])
def test_a_model_comes_with_the_files_that_it_names_and_no_others(scene: Scene, tmp_path: Path, reference: str) -> None:
    files = {"sign.obj": "mtllib my sign.mtl\n" + SQUARE, "my sign.mtl": f"newmtl paint\nmap_Kd {reference}\n"}
    write(tmp_path, {**files, "maps/oak wood.png": png("#00ff00"), "private.png": png("red"), "other.glb": "?"})
    assert sent(tmp_path / "sign.obj") == {"sign.obj", "my sign.mtl", "maps/oak wood.png"}
    scene.add_model("sign", tmp_path / "sign.obj", unlit=True)
    assert middle(scene) == [0, 255, 0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_side_files_are_found_in_text_as_windows_saves_it(tmp_path: Path, encoding: str) -> None:
    texts = {"a.obj": "mtllib b.mtl\r\n", "b.mtl": "newmtl paint\r\nmap_Kd chêne.png\r\n"}
    write(tmp_path, {"chêne.png": png("red"), **{name: text.encode(encoding) for name, text in texts.items()}})
    assert sent(tmp_path / "a.obj") == {"a.obj", "b.mtl", "chêne.png"}


def test_renamed_side_files_are_taken_with_a_warning(scene: Scene, tmp_path: Path) -> None:
    files = {"sign.obj": "mtllib old.mtl\n" + SQUARE, "sign.mtl": "newmtl paint\nmap_Kd oak.dds\n"}
    write(tmp_path, {**files, "oak.png": png("#00ff00")})
    with pytest.warns(DioramaWarning, match="old.mtl|oak.dds"):
        scene.add_model("sign", tmp_path / "sign.obj", unlit=True)
    assert middle(scene) == [0, 255, 0]


def test_a_model_cannot_reach_out_of_its_folder(scene: Scene, tmp_path: Path) -> None:
    mtl = f"newmtl paint\nmap_Kd ../secret.png\nmap_Ke {tmp_path}/secret.png\n"
    write(tmp_path, {"in/a.obj": "mtllib a.mtl\n" + SQUARE, "in/a.mtl": mtl, "secret.png": png("#0000ff")})
    assert sent(tmp_path / "in/a.obj") == {"a.obj", "a.mtl"}
    with pytest.warns(DioramaWarning, match="secret.png") as caught:
        scene.add_model("a", tmp_path / "in/a.obj")
    assert caught[0].filename == __file__
    assert sent(tmp_path, "in/a.obj") == {"in/a.obj", "in/a.mtl", "secret.png"}


def test_a_gltf_comes_with_its_buffers(scene: Scene, tmp_path: Path) -> None:
    corners = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 2, 0)
    gltf = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "name": "unused.png"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "caf%C3%A9%20data", "byteLength": 36}],
    }
    embedded = json.dumps(gltf).replace("caf%C3%A9%20data", "data:;base64," + base64.b64encode(corners).decode())
    write(tmp_path, {"a.gltf": json.dumps(gltf), "b.gltf": embedded, "café data": corners, "unused.png": png("red")})
    assert (sent(tmp_path / "a.gltf"), sent(tmp_path / "b.gltf")) == ({"a.gltf", "café data"}, {"b.gltf"})
    assert_array_equal(np.array(scene.add_model("a", str(tmp_path / "a.gltf")).bounds)[1], (1, 2, 0))


def test_a_robot_comes_with_its_package(scene: Scene, tmp_path: Path) -> None:
    link = '<link name="{0}"><visual><geometry><mesh filename="package://{0}/meshes/a.obj"/></geometry></visual></link>'
    joint = '<joint name="j" type="fixed"><parent link="arm"/><child link="tool"/></joint>'
    write(
        tmp_path,
        {
            "arm-main/package.xml": "<package><name>arm</name></package>",
            "arm-main/urdf/alone.urdf": f'<robot name="r">{link.format("arm")}</robot>',
            "arm-main/urdf/both.urdf": f'<robot name="r">{link.format("arm")}{link.format("tool")}{joint}</robot>',
            "arm-main/meshes/a.obj": TRIANGLE,
            "arm-main/meshes/unused.obj": TRIANGLE,
            "tool-main/package.xml": "<package><name>tool</name></package>",
            "tool-main/meshes/a.obj": TRIANGLE.replace("v 1", "v 7"),
        },
    )
    assert sent(tmp_path / "arm-main/urdf/alone.urdf") == {"urdf/alone.urdf", "meshes/a.obj", "package.xml"}
    assert np.array(scene.add_model("r", tmp_path / "arm-main/urdf/alone.urdf").bounds)[1, 0] == 1
    for entry in ("arm-main/urdf/both.urdf", "both.urdf"):
        scene.add_model("r", tmp_path, entry=entry)
        assert [np.array(scene[f"r:{name}:visual:0"].bounds)[1, 0] for name in ("arm", "tool")] == [1, 7]


def test_a_folder_is_sent_without_its_hidden_files(scene: Scene, tmp_path: Path) -> None:
    write(tmp_path, {"parts/a.obj": TRIANGLE, ".env": "secret", ".git/config": "secret"})
    assert sent(tmp_path) == {"parts/a.obj"}
    assert scene.add_model("a", tmp_path).bounds is not None


def test_files_of_one_name_stay_apart_and_the_same_one_is_stored_once(tmp_path: Path) -> None:
    write(tmp_path, {"a/model.obj": TRIANGLE, "b/model.obj": TRIANGLE + "f 3 2 1\n"})
    client = Client()
    a, b, again = (client.upload(tmp_path / name / "model.obj") for name in "aba")
    assert (a.info["triangles"], b.info["triangles"], again) == (1, 2, a)
    assert client.asset(a.id) == a
    assert client.upload(tmp_path / "a/model.obj", "by name").id == "by name"


def test_a_token_for_one_scene_can_place_a_file_that_others_have_uploaded(scene: Scene, tmp_path: Path) -> None:
    write(tmp_path, {"common.obj": TRIANGLE})
    scene.client.upload(tmp_path / "common.obj")
    token = scene.client.request("POST", "/tokens", {"name": "cell", "access": "write", "scenes": [scene.id]})["token"]
    assert Scene(scene.id, Client(token=token)).add_model("a", tmp_path / "common.obj").bounds is not None


def test_bad_files_are_named(scene: Scene, tmp_path: Path) -> None:
    write(tmp_path, {"cut.glb": b"glTF\2\0\0\0", "huge.stl": bytes(40 << 20)})
    with pytest.raises(FileNotFoundError, match="lost.glb"):
        scene.add_model("a", tmp_path / "lost.glb")
    with pytest.raises(Refused, match="GLB"):
        scene.add_model("a", tmp_path / "cut.glb")
    # The service answers this one before it has all been sent.
    with pytest.raises(Refused, match="upload-size"):
        Client(patience=0).thumbnail(tmp_path / "huge.stl")


def test_a_thumbnail_has_pixels_and_warnings(tmp_path: Path) -> None:
    write(tmp_path, {"a.obj": "mtllib lost.mtl\n" + SQUARE})
    picture = Client().thumbnail(tmp_path / "a.obj", width=32, height=16, background="transparent")
    assert (np.asarray(picture).shape, picture.pixels[0, 0, 3], picture.pixels[8, 16, 3]) == ((16, 32, 4), 0, 255)
    assert "lost.mtl" in picture.warnings[0]


def test_a_feed_of_images_keeps_to_one_asset(scene: Scene, tmp_path: Path) -> None:
    screen = scene.add_box("screen", unlit=True, texture=np.full((4, 4, 3), (1.0, 0.0, 0.0)))
    first = screen.read()["material"]["texture"]
    assert middle(scene) == [255, 0, 0]
    screen.update(texture=np.full((4, 4), 128, np.uint8))
    assert (middle(scene), screen.read()["material"]["texture"]) == ([128, 128, 128], first)
    write(tmp_path, {"blue.png": png("#0000ff")})
    screen.update(texture=tmp_path / "blue.png")
    assert middle(scene) == [0, 0, 255]
    screen.update(texture=None)
    assert "texture" not in screen.read()["material"]
    eye = scene.add_camera(frustum=0.5, frustum_image=np.zeros((4, 4, 3)))
    assert eye.read()["camera"]["frustum"].keys() == {"depth", "texture", "textureHash"}


def test_joints_are_set_by_name_or_in_order(scene: Scene, tmp_path: Path) -> None:
    write(tmp_path, {"arm.urdf": ARM})
    scene.update(up="z")
    left, right = (scene.add_model(id, tmp_path / "arm.urdf") for id in ("left", "right"))
    assert [(j.name, j.min, j.max) for j in left.joints.values()] == [("turn", -np.inf, np.inf), ("reach", 0, 2)]

    assert left.set_joints(np.array([np.pi / 2, 1.5])) == []
    assert_allclose(scene["left:hand"].world_position, (0, 1.5, 0), atol=1e-12)
    before = scene.revision
    assert scene.set_joints({left: {"reach": 3}, right: [0, 1]}, durable=False) == ["reach"]
    assert (left.joints["reach"].value, right.joints["reach"].value, scene.revision) == (3, 1, before + 1)
    with pytest.raises(ValueError, match="'turn', 'reach'"):
        left.set_joints([1, 2, 3])


def test_an_export_can_be_placed_again(scene: Scene, tmp_path: Path) -> None:
    scene.export(tmp_path / "crate.glb", scene.add_box("crate", (1, 2, 3)))
    assert_allclose(np.array(scene.add_model("copy", tmp_path / "crate.glb").bounds)[1], (0.5, 1, 1.5))
