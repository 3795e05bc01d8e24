"""Times colour, depth and ids as NumPy arrays: from Diorama over loopback, and from MuJoCo and pyrender in process.

Arguments: a running Diorama's address, and a binary STL file. See docs/performance.md.
"""

from __future__ import annotations

import contextlib
import math
import multiprocessing
import os
import statistics
import sys
import time
import uuid
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import numpy as np

import diorama

WIDTH, HEIGHT = 640, 480
COLUMNS, ROWS = 6, 5
COPIES = COLUMNS * ROWS
FOV_Y_DEG = 45
NEAR, FAR = 0.1, 100
EYE = np.array([0, -5.2, 4.6])
# The camera's right, up and back, as columns. It looks at the origin, and Z is up.
BACK = EYE / np.linalg.norm(EYE)
AXES = np.column_stack([[1, 0, 0], np.cross(BACK, [1, 0, 0]), BACK])
COLORS = np.random.default_rng(1).uniform(0.3, 0.9, (COPIES, 3))

WARM_UP_FRAMES = 500
TURNS = 9
FRAMES_A_TURN = 7


class Capture(NamedTuple):
    color: np.ndarray
    #: Metres along the optical axis, and 0 for the background.
    depth: np.ndarray
    #: 1 more than the copy's number, and 0 for the background.
    ids: np.ndarray


class Model:
    """A binary STL, with its equal corners joined."""

    def __init__(self, path: str) -> None:
        self.path = path
        facets = np.fromfile(path, [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("_", "<u2")], offset=84)
        vertices, indices = np.unique(facets["corners"].reshape(-1, 3), axis=0, return_inverse=True)
        #: Makes its longest side a metre.
        self.scale = 1 / float(np.ptp(vertices, axis=0).max())
        self.vertices = self.scale * vertices
        self.faces = indices.reshape(-1, 3)


def poses(frame: int) -> tuple[np.ndarray, np.ndarray]:
    """Each copy circles its place on a grid, and turns about Z. Returns positions and angles."""
    copies = np.arange(COPIES)
    phases = 0.1 * frame + copies
    places = np.column_stack([copies % COLUMNS - (COLUMNS - 1) / 2, copies // COLUMNS - (ROWS - 1) / 2, 0 * copies])
    return places + 0.1 * np.column_stack([np.cos(phases), np.sin(phases), np.sin(2 * phases)]), phases / 2


class Diorama:
    def __init__(self, model: Model, address: str, antialias: bool) -> None:
        self.scene = diorama.Scene(uuid.uuid4().hex, diorama.Client(address), up="z", background="#000000")
        self.nodes = [
            self.scene.add_model(f"copy{copy:02}", model.path, tags=["copy"], scale=model.scale, color=color)
            for copy, color in enumerate(COLORS.tolist())
        ]
        self.antialias = antialias

    def driver(self) -> str:
        return self.scene.client.request("GET", "/status")["renderer"]["name"]

    def capture(self, frame: int) -> Capture:
        positions, angles = poses(frame)
        rotations = np.column_stack([0 * angles, 0 * angles, np.sin(angles / 2), np.cos(angles / 2)])
        self.scene.set_poses(self.nodes, positions, rotations, durable=False)
        seen = self.scene.capture(
            instances="copy",
            eye=EYE,
            target=(0, 0, 0),
            fov_y_deg=FOV_Y_DEG,
            near=NEAR,
            far=FAR,
            width=WIDTH,
            height=HEIGHT,
            antialias=self.antialias,
        )
        return Capture(seen.color, seen.depth, seen.ids)


class MuJoCo:
    """Two passes, since colour and depth can be read from one. Its `Renderer` class takes three."""

    def __init__(self, model: Model) -> None:
        os.environ["MUJOCO_GL"] = "egl"
        import mujoco

        def words(numbers: np.ndarray) -> str:
            return " ".join(map(str, np.ravel(numbers)))

        bodies = "".join(
            f'<body mocap="true"><geom type="mesh" mesh="model" contype="0" conaffinity="0" rgba="{words(color)} 1"/>'
            "</body>"
            for color in COLORS
        )
        self.mujoco = mujoco
        self.model = mujoco.MjModel.from_xml_string(f"""
            <mujoco>
              <statistic extent="1"/>
              <visual>
                <global offwidth="{WIDTH}" offheight="{HEIGHT}"/>
                <quality offsamples="0" shadowsize="0"/>
                <map znear="{NEAR}" zfar="{FAR}"/>
              </visual>
              <asset><mesh name="model" vertex="{words(model.vertices)}" face="{words(model.faces)}"/></asset>
              <worldbody>
                <camera pos="{words(EYE)}" xyaxes="{words(AXES.T[:2])}" fovy="{FOV_Y_DEG}"/>
                {bodies}
              </worldbody>
            </mujoco>""")
        self.data = mujoco.MjData(self.model)
        self.gl = mujoco.GLContext(WIDTH, HEIGHT)
        self.gl.make_current()
        self.context = mujoco.MjrContext(self.model, mujoco.mjtFontScale.mjFONTSCALE_100)
        self.context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self.context)
        self.scene = mujoco.MjvScene(self.model, COPIES + 10)
        self.scene.flags[[mujoco.mjtRndFlag.mjRND_SHADOW.value, mujoco.mjtRndFlag.mjRND_REFLECTION.value]] = 0
        self.options = mujoco.MjvOption()
        self.camera = mujoco.MjvCamera()
        self.camera.type, self.camera.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, 0

    def driver(self) -> str:
        return current_driver()

    def capture(self, frame: int) -> Capture:
        mujoco = self.mujoco
        self.data.mocap_pos, angles = poses(frame)
        self.data.mocap_quat = np.column_stack([np.cos(angles / 2), 0 * angles, 0 * angles, np.sin(angles / 2)])
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)
        mujoco.mjv_updateScene(
            self.model, self.data, self.options, None, self.camera, mujoco.mjtCatBit.mjCAT_ALL, self.scene
        )
        reversed_depth = np.empty((HEIGHT, WIDTH), np.float32)
        color = self.draw(False, reversed_depth)
        # Its own decoding reads all three bytes of a number. With so few copies one will do.
        ids = self.draw(True, None)[..., 0]
        depth = np.where(reversed_depth > 0, NEAR * FAR / (NEAR + reversed_depth * (FAR - NEAR)), 0)
        return Capture(color[::-1], depth[::-1], ids[::-1])

    def draw(self, ids: bool, depth: np.ndarray | None) -> np.ndarray:
        mujoco = self.mujoco
        self.scene.flags[[mujoco.mjtRndFlag.mjRND_SEGMENT.value, mujoco.mjtRndFlag.mjRND_IDCOLOR.value]] = ids
        viewport = mujoco.MjrRect(0, 0, WIDTH, HEIGHT)
        color = np.empty((HEIGHT, WIDTH, 3), np.uint8)
        mujoco.mjr_render(viewport, self.scene, self.context)
        mujoco.mjr_readPixels(color, depth, viewport, self.context)
        return color


class Pyrender:
    """It always takes four samples a pixel. Colour and depth come from one pass, and ids from another."""

    def __init__(self, model: Model) -> None:
        os.environ["PYOPENGL_PLATFORM"] = "egl"
        import pyrender
        import trimesh

        self.flags = pyrender.RenderFlags
        self.scene = pyrender.Scene(bg_color=[0, 0, 0, 1], ambient_light=[0.2, 0.2, 0.2])
        pose = np.eye(4)
        pose[:3, :3], pose[:3, 3] = AXES, EYE
        self.scene.add(pyrender.PerspectiveCamera(math.radians(FOV_Y_DEG), NEAR, FAR), pose=pose)
        self.scene.add(pyrender.DirectionalLight(intensity=3), pose=pose)
        shape = trimesh.Trimesh(model.vertices, model.faces)
        materials = [
            pyrender.MetallicRoughnessMaterial(baseColorFactor=[*color, 1], metallicFactor=0) for color in COLORS
        ]
        self.nodes = [self.scene.add(pyrender.Mesh.from_trimesh(shape, material)) for material in materials]
        self.numbers = {node: (copy + 1, 0, 0) for copy, node in enumerate(self.nodes)}
        self.renderer = pyrender.OffscreenRenderer(WIDTH, HEIGHT)

    def driver(self) -> str:
        self.renderer._platform.make_current()
        return current_driver()

    def capture(self, frame: int) -> Capture:
        for node, position, angle in zip(self.nodes, *poses(frame), strict=True):
            cosine, sine = math.cos(angle), math.sin(angle)
            pose = np.eye(4)
            pose[:2, :2], pose[:3, 3] = [[cosine, -sine], [sine, cosine]], position
            self.scene.set_pose(node, pose)
        color, depth = self.renderer.render(self.scene)
        ids, _ = self.renderer.render(self.scene, self.flags.SEG, self.numbers)
        return Capture(color, depth, ids[..., 0])


def current_driver() -> str:
    from OpenGL import GL

    return GL.glGetString(GL.GL_RENDERER).decode()


def serve(kind: type, arguments: tuple, orders: Connection) -> None:
    """Answers each range of frames with their times in milliseconds, and the last capture."""
    side = kind(*arguments)
    orders.send(side.driver())
    with contextlib.suppress(EOFError):
        while True:
            times, capture = [], None
            for frame in orders.recv():
                start = time.perf_counter()
                capture = side.capture(frame)
                times.append(1000 * (time.perf_counter() - start))
            orders.send((times, capture))
    # The peers' destructors fail once EGL has shut down.
    os._exit(0)


class Side:
    """A process of its own, since the peers do not share a GL context."""

    def __init__(self, name: str, kind: type, *arguments: Any) -> None:
        processes = multiprocessing.get_context("spawn")
        self.name = name
        self.medians: list[float] = []
        self.orders, theirs = processes.Pipe()
        processes.Process(target=serve, args=(kind, arguments, theirs), daemon=True).start()
        theirs.close()
        self.driver = self.orders.recv()

    def run(self, frames: range) -> tuple[list[float], Capture]:
        self.orders.send(frames)
        return self.orders.recv()

    def take_turn(self, frames: range) -> Capture:
        times, capture = self.run(frames)
        self.medians.append(statistics.median(times))
        return capture


def require_alike(ours: Capture, theirs: Capture, peer: str, tolerance: float) -> None:
    """The peers light the copies in their own ways, so of a colour it is only asked that it is not the background's."""
    covered = (ours.ids > 0) | (theirs.ids > 0)
    same = covered & (ours.ids == theirs.ids)
    shares = {
        "copies that show": (len(np.unique(ours.ids[same])) / COPIES, 1),
        "ids that agree": (same.sum() / covered.sum(), 0.99),
        "depths that agree": (np.mean(np.abs(ours.depth - theirs.depth)[same] < tolerance), 0.95),
        "pixels that both colour": (np.mean((ours.color[..., :3].any(-1) & theirs.color.any(-1))[same]), 0.99),
    }
    for what, (share, least) in shares.items():
        if not share >= least:
            sys.exit(f"Diorama and {peer} did not draw the same: the share of {what} is {share:.3f}.")


def compare(ours: Side, peer: Side, tolerance: float) -> None:
    if ours.driver != peer.driver:
        sys.exit(f"Diorama draws with {ours.driver}, but {peer.name} with {peer.driver}.")
    ours.run(range(FRAMES_A_TURN))
    peer.run(range(FRAMES_A_TURN))
    for turn in range(TURNS):
        frames = range(turn * FRAMES_A_TURN, (turn + 1) * FRAMES_A_TURN)
        require_alike(ours.take_turn(frames), peer.take_turn(frames), peer.name, tolerance)
    ratio = statistics.median(theirs / own for own, theirs in zip(ours.medians, peer.medians, strict=True))
    own, theirs = statistics.median(ours.medians), statistics.median(peer.medians)
    print(f"| {ours.name} | {own:.1f} | {peer.name}: {theirs:.1f} | {ratio:.2f}× |", flush=True)


def main(address: str, path: str) -> None:
    model = Model(path)
    plain = Side("Not antialiased", Diorama, model, address, False)
    plain.run(range(WARM_UP_FRAMES))
    print(f"{COPIES} copies of {len(model.faces):,} triangles, {WIDTH} × {HEIGHT} pixels, on {plain.driver}.\n")
    print("| Colour | Diorama, ms | Peer, ms | Ratio |\n| --- | ---: | ---: | ---: |")
    compare(plain, Side("MuJoCo", MuJoCo, model), 0.001)
    # pyrender's depth is that of a sample beside the pixel's centre.
    compare(Side("Antialiased", Diorama, model, address, True), Side("pyrender", Pyrender, model), 0.03)


if __name__ == "__main__":
    main(*sys.argv[1:])
