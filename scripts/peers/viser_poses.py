"""Poses a second from MeshCat's own client, through its server, to one viewer. Arguments: nodes, seconds."""

import asyncio
import contextlib
import functools
import io
import json
import multiprocessing
import sys
import time
from multiprocessing.connection import Connection

import meshcat
import meshcat.transformations
import numpy
import tornado.web
import tornado.websocket
from meshcat.servers.zmqserver import ZMQWebSocketBridge

PATIENCE_SECONDS = 120


class LoopbackBridge(ZMQWebSocketBridge):
    """MeshCat's server, which would otherwise listen on every address."""

    def make_app(self) -> tornado.web.Application:
        app = super().make_app()
        app.listen = functools.partial(app.listen, address="127.0.0.1")
        return app


def serve(driver: Connection) -> None:
    sys.stderr = io.StringIO()  # It reports each connection.
    asyncio.set_event_loop(asyncio.new_event_loop())
    bridge = LoopbackBridge()
    driver.send((bridge.zmq_url, bridge.fileserver_port))
    bridge.run()


def watch(port: int, driver: Connection) -> None:
    """Counts poses, without decoding them, up to each deletion."""

    async def count() -> None:
        socket = await tornado.websocket.websocket_connect(f"ws://127.0.0.1:{port}/")
        poses = size = 0
        while message := await socket.read_message():
            if b"set_transform" in message:
                poses += 1
                size += len(message)
            elif b"delete" in message:
                driver.send((poses, size))
                poses = size = 0

    asyncio.run(count())


def answer(child: Connection) -> tuple:
    if not child.poll(PATIENCE_SECONDS):
        sys.exit("MeshCat does not answer.")
    return child.recv()


def flood(scene: meshcat.Visualizer, viewer: Connection, nodes: int, seconds: float) -> dict[str, float]:
    handles = [scene[f"n{node}"] for node in range(nodes)]
    # A prime number of poses, made beforehand, so that each write differs from its node's last.
    poses = [meshcat.transformations.random_rotation_matrix() for _ in range(1009)]
    for pose in poses:
        pose[:3, 3] = numpy.random.rand(3)
    written = 0
    start = time.perf_counter()
    while time.perf_counter() - start < seconds:
        handles[written % nodes].set_transform(poses[written % len(poses)])
        written += 1
    scene["end"].delete()
    delivered, size = answer(viewer)
    elapsed = time.perf_counter() - start
    if delivered != written:
        sys.exit(f"MeshCat delivered {delivered} of {written} poses.")
    return {"written": written / elapsed, "delivered": delivered / elapsed, "bytesAnItem": size / delivered}


def main(nodes: int, seconds: float) -> None:
    processes = multiprocessing.get_context("spawn")
    children, driver = processes.Pipe()
    processes.Process(target=serve, args=(driver,), daemon=True).start()
    zmq_url, port = answer(children)
    processes.Process(target=watch, args=(port, driver), daemon=True).start()
    with contextlib.redirect_stdout(io.StringIO()):
        scene = meshcat.Visualizer(zmq_url)
    scene.wait()
    flood(scene, children, nodes, seconds / 4)
    print(json.dumps(flood(scene, children, nodes, seconds)))


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
