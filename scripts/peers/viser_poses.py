"""Poses a second from viser, in its own process, to one viewer.

Arguments: nodes, seconds, and the instances in one batched mesh, or 0 for a node each.
"""

import contextlib
import itertools
import json
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Callable
from multiprocessing.connection import Connection

import numpy
import trimesh
import viser
import zstandard
from websockets.sync.client import connect
from websockets.typing import Subprotocol

PATIENCE_SECONDS = 300
MARKER = "end-of-run"
NODE_MESSAGES = (b"SetPositionMessage", b"SetOrientationMessage")
BATCH_MESSAGES = (b"batched_positions", b"batched_wxyzs")
# A prime number of poses, made beforehand, so that each write differs from its node's last.
POSES = 101


def watch(port: int, kinds: tuple[bytes, bytes], driver: Connection) -> None:
    """Counts the messages that hold positions and rotations, without decoding them, up to each marker."""
    protocol = Subprotocol(f"viser-v{viser.__version__}")
    decompressor = zstandard.ZstdDecompressor()
    counts: Counter[bytes] = Counter()
    size = 0
    with connect(f"ws://127.0.0.1:{port}", subprotocols=[protocol], max_size=None, compression=None) as socket:
        for message in socket:
            assert isinstance(message, bytes)
            window = decompressor.decompress(message[8:])
            counts.update({kind: window.count(kind) for kind in kinds})
            size += len(message)
            if MARKER.encode() in window and b"RemoveSceneNodeMessage" in window:
                driver.send((min(counts[kind] for kind in kinds), size))
                counts.clear()
                size = 0


def random_poses(*shape: int) -> tuple[numpy.ndarray, numpy.ndarray]:
    random = numpy.random.default_rng(3)
    rotations = random.normal(size=(*shape, 4))
    rotations /= numpy.linalg.norm(rotations, axis=-1, keepdims=True)
    return random.random((*shape, 3)).astype(numpy.float32), rotations.astype(numpy.float32)


def as_nodes(server: viser.ViserServer, nodes: int) -> Callable[[int], None]:
    boxes = [server.scene.add_box(f"/n{node}", color=(200, 200, 200)) for node in range(nodes)]
    positions, rotations = random_poses(POSES)

    def write(turn: int) -> None:
        box = boxes[turn % nodes]
        box.position = positions[turn % POSES]
        box.wxyz = rotations[turn % POSES]

    return write


def as_batches(server: viser.ViserServer, nodes: int, instances: int) -> Callable[[int], None]:
    cube = trimesh.creation.box()
    positions, rotations = random_poses(POSES, instances)
    batches = [
        server.scene.add_batched_meshes_simple(f"/b{batch}", cube.vertices, cube.faces, rotations[-1], positions[-1])
        for batch in range(nodes // instances)
    ]

    def write(turn: int) -> None:
        batch = batches[turn % len(batches)]
        batch.batched_positions = positions[turn % POSES]
        batch.batched_wxyzs = rotations[turn % POSES]
        # Otherwise viser sends 60 times a second, and this thread keeps its sender from the interpreter's lock.
        server.flush()
        time.sleep(0)

    return write


def arrived(server: viser.ViserServer, viewer: Connection) -> tuple[int, int]:
    server.scene.add_frame(f"/{MARKER}").remove()
    server.flush()
    if not viewer.poll(PATIENCE_SECONDS):
        sys.exit("viser's viewer has not heard the end.")
    return viewer.recv()


def flood(server: viser.ViserServer, viewer: Connection, write: Callable[[int], None], seconds: float) -> tuple:
    """The writes a second, those of them that arrive, and the bytes of one."""
    arrived(server, viewer)
    start = time.perf_counter()
    turns = itertools.count()
    while time.perf_counter() - start < seconds:
        write(next(turns))
    delivered, size = arrived(server, viewer)
    elapsed = time.perf_counter() - start
    return next(turns) / elapsed, delivered / elapsed, size / delivered


def main(nodes: int, seconds: float, instances: int) -> dict[str, float]:
    server = viser.ViserServer(host="127.0.0.1", port=28080, verbose=False)
    write = as_batches(server, nodes, instances) if instances else as_nodes(server, nodes)
    processes = multiprocessing.get_context("spawn")
    viewer, driver = processes.Pipe()
    kinds = BATCH_MESSAGES if instances else NODE_MESSAGES
    processes.Process(target=watch, args=(server.get_port(), kinds, driver), daemon=True).start()
    flood(server, viewer, write, seconds / 4)
    written, delivered, size = flood(server, viewer, write, seconds)
    server.stop()
    poses = max(1, instances)
    return {"written": written * poses, "delivered": delivered * poses, "bytesAnItem": size / poses}


if __name__ == "__main__":
    # viser prints a banner.
    with contextlib.redirect_stdout(sys.stderr):
        rates = main(int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
    print(json.dumps(rates))
