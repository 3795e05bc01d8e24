"""A real service, and a proxy that loses what passes through it."""

import contextlib
import io
import queue
import re
import socket
import socketserver
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageColor

ROOT = Path(__file__).resolve().parents[3]
PATIENCE_SECONDS = 120


class Service:
    def __init__(self, folder: Path) -> None:
        self.port = 0
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"http://localhost:{self.port}"

    def start(self) -> None:
        """On a free port the first time, and on the same one after that."""
        log = self._folder / "service.log"
        java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g", "-jar", ROOT / "target/diorama.jar"]
        settings = [f"--server.port={self.port}", "--diorama.showcase=false", "--diorama.limits.upload-size=16MB"]
        with log.open("wb") as output:
            process = self._process = subprocess.Popen(java + settings, cwd=self._folder, stdout=output, stderr=output)

        def address() -> re.Match[str] | None:
            assert process.poll() is None, f"The service ended. Has ./mvnw package been run?\n{log.read_text()}"
            return re.search(r"http://localhost:(\d+)\D", log.read_text())

        self.port = int(eventually(address)[1])

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


class Proxy(socketserver.ThreadingTCPServer):
    """Passes bytes on. Each of `faults` takes the place of one answer, after the service has done what was asked."""

    DROP, CUT, SWALLOW = "drop", "cut", "swallow"
    daemon_threads = True

    def __init__(self, target: int) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.url = f"http://localhost:{self.server_address[1]}"
        self.faults: deque[str | bytes] = deque()
        self.is_down = False
        self._target = target
        self._sockets: list[socket.socket] = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def go_down(self) -> None:
        self.is_down = True
        _hang_up(*self._sockets)

    def server_close(self) -> None:
        self.shutdown()
        self.go_down()
        super().server_close()

    def finish_request(self, request: Any, client_address: Any) -> None:
        if self.is_down:
            return
        with socket.create_connection(("127.0.0.1", self._target)) as service:
            self._sockets += [request, service]
            threading.Thread(target=_pass_on, args=(request, service, lambda block: block), daemon=True).start()
            _pass_on(service, request, lambda block: self._spoil(block, request))

    def _spoil(self, block: bytes, client: socket.socket) -> bytes:
        if not (block.startswith(b"HTTP/1.1 ") and self.faults):
            return block
        fault = self.faults.popleft()
        if fault == self.SWALLOW:
            time.sleep(1)
        elif fault == self.CUT:
            client.sendall(block[: block.index(b"\r\n\r\n") + 6])
        elif isinstance(fault, bytes):
            client.sendall(fault)
        return b""


def _pass_on(source: socket.socket, target: socket.socket, change: Callable[[bytes], bytes]) -> None:
    with contextlib.suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while block := change(source.recv(1 << 16)):
            target.sendall(block)
    _hang_up(source, target)


def _hang_up(*sockets: socket.socket) -> None:
    for each in sockets:
        with contextlib.suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)


class Heard:
    """A callback that keeps what it is given."""

    def __init__(self) -> None:
        self._queue: queue.Queue[Any] = queue.Queue()

    def __call__(self, event: Any = None) -> None:
        self._queue.put(event)

    def next(self) -> Any:
        return self._queue.get(timeout=PATIENCE_SECONDS)

    def is_empty(self) -> bool:
        return self._queue.empty()


def eventually(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.01)
    return result


def write(folder: Path, files: dict[str, str | bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def png(color: str) -> bytes:
    file = io.BytesIO()
    Image.fromarray(np.full((2, 2, 3), ImageColor.getrgb(color), np.uint8)).save(file, "PNG")
    return file.getvalue()


SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1 4/1\n"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
ARM = """<robot name="arm">
  <link name="base"><visual><geometry><box size="0.2 0.2 0.2"/></geometry></visual></link>
  <link name="upper"><visual><geometry><box size="0.1 0.1 0.1"/></geometry></visual></link>
  <link name="hand"><visual><geometry><sphere radius="0.05"/></geometry></visual></link>
  <link name="finger"/>
  <joint name="turn" type="continuous"><parent link="base"/><child link="upper"/><axis xyz="0 0 1"/></joint>
  <joint name="reach" type="prismatic"><parent link="upper"/><child link="hand"/><limit lower="0" upper="2"/></joint>
  <joint name="grip" type="prismatic"><parent link="hand"/><child link="finger"/><mimic joint="reach"/></joint>
</robot>"""
