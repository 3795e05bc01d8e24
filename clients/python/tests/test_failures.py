"""No service, lost answers, and a service that is killed."""

import contextlib
import socket
import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
from support import TRIANGLE, Heard, Proxy, Service, eventually, write

from diorama import Client, Refused, Scene, Unreachable, connection


def answer(status: str, headers: str = "", body: str = "") -> bytes:
    headers += f"Content-Length: {len(body)}\r\nConnection: close\r\n"
    return f"HTTP/1.1 {status}\r\n{headers}\r\n{body}".encode()


PROBLEM = "Content-Type: application/problem+json\r\n"
BAD_GATEWAY = answer("502 Bad Gateway")
BUSY = answer("429 Busy", PROBLEM + "Retry-After: 0\r\n", '{"detail": "The queue is full."}')
STORE_IS_DOWN = answer("503 Down", PROBLEM + "Retry-After: 0\r\n", '{"detail": "The store is down."}')
NO_RENDERER = answer("503 Down", PROBLEM, '{"detail": "There is no renderer."}')


@pytest.fixture
def closed() -> Iterator[socket.socket]:
    """A port that nothing else can take while the test runs, and that does not listen."""
    with socket.socket() as held:
        for port in range(18539, 18529, -1):
            with contextlib.suppress(OSError):
                held.bind(("127.0.0.1", port))
                break
        yield held


def test_with_no_service_it_says_how_to_start_one(closed: socket.socket, monkeypatch: pytest.MonkeyPatch) -> None:
    address = f"127.0.0.1:{closed.getsockname()[1]}"
    monkeypatch.setattr(connection.time, "sleep", lambda _: pytest.fail("It waited."))
    with pytest.raises(Unreachable, match=f"^No Diorama answers at http://{address}: Connection refused. Start.*run"):
        Scene("demo", Client(address))

    closed.listen()
    monkeypatch.setattr(connection, "_GREETING_SECONDS", 0.1)
    with pytest.raises(Unreachable, match="timed out.*scripts/run"):
        Scene("demo", Client(address))


@pytest.mark.parametrize("other", [answer("200 OK", body="<html>"), answer("404 Not Found"), BAD_GATEWAY])
def test_another_program_on_the_port_is_told_apart(proxy: Proxy, other: bytes) -> None:
    proxy.faults.append(other)
    with pytest.raises(Unreachable, match="is not Diorama's API"):
        Scene("demo", Client(proxy.url))


def test_a_proxy_in_the_environment_is_not_asked_for_loopback(
    closed: socket.socket, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
    monkeypatch.setenv("no_proxy", "example.invalid")
    assert Client().request("GET", "/status")["store"] == "sqlite"


@pytest.mark.parametrize("fault", [Proxy.DROP, Proxy.CUT, Proxy.SWALLOW, BAD_GATEWAY, BUSY, STORE_IS_DOWN])
def test_a_write_whose_answer_is_lost_counts_once(scene: Scene, proxy: Proxy, fault: str | bytes) -> None:
    crate, before = scene.add("crate"), scene.revision
    far = Scene(scene.id, Client(proxy.url))
    far.client.timeout = 0.2 if fault == Proxy.SWALLOW else 60
    proxy.faults += [fault, fault]

    far["crate"].update(translate_by=(1, 0, 0))

    assert (len(proxy.faults), crate.position[0], scene.revision) == (0, 1, before + 1)


def test_each_kind_of_call_outlives_a_lost_answer(scene: Scene, proxy: Proxy, tmp_path: Path) -> None:
    write(tmp_path, {"a.obj": TRIANGLE})
    far = Scene(scene.id, Client(proxy.url))
    ball = far.add_sphere("ball", body={"mass": 1})
    for call in (
        lambda: far.client.upload(tmp_path / "a.obj", scene.id),
        lambda: ball.push((3, 0, 0)),
        lambda: far.simulate(1),
        lambda: far.add_button("b").remove(),
        lambda: far.set_poses([ball], scales=(2, 2, 2), durable=False),
        lambda: far.capture(width=8, height=8),
    ):
        proxy.faults.append(Proxy.DROP)
        call()
    assert (ball.position[0], ball.scale[0]) == (pytest.approx(3), 2)
    assert scene.client.asset(scene.id).info["triangles"] == 1
    proxy.faults.append(Proxy.DROP)
    far.delete()
    assert scene.id not in scene.client.scenes()


def test_what_cannot_be_repeated_safely_or_to_any_use_is_not(scene: Scene, proxy: Proxy) -> None:
    far = Scene(scene.id, Client(proxy.url))
    proxy.faults += [Proxy.DROP, NO_RENDERER]
    with pytest.raises(Unreachable, match="may or may not have been applied"):
        far.share()
    with pytest.raises(Refused, match="no renderer"):
        far.render(width=8, height=8)
    assert sum(token.get("scenes") == [scene.id] for token in scene.client.items("/tokens")) == 1


def test_patience_has_an_end(scene: Scene, proxy: Proxy) -> None:
    far = Scene(scene.id, Client(proxy.url, patience=0.1))
    proxy.faults += [STORE_IS_DOWN] * 50
    with pytest.raises(Refused, match="The store is down"):
        far.add()
    proxy.go_down()
    with pytest.raises(Unreachable, match="no longer answers"):
        far.nodes()


def test_callbacks_catch_up_on_what_happened_while_the_line_was_down(scene: Scene, proxy: Proxy) -> None:
    leaving, coming = (scene.add(id, tags=["robot"], position=(x, 0, 0)) for id, x in (("leaving", 0), ("coming", 9)))
    slider, heard = scene.add_slider("s"), Heard()
    far = Scene(scene.id, Client(proxy.url))
    dock = far.add_zone("dock", watch=["robot"])
    dock.on_enter(lambda node: heard(f"{node} entered"))
    dock.on_leave(lambda node: heard(f"{node} left"))
    far.control("s").on_change(heard)
    slider.value = 0.25
    assert heard.next() == 0.25

    proxy.go_down()
    scene.set_poses([leaving, coming], [(9, 0, 0), (0, 0, 0)])
    slider.value = 0.5
    proxy.is_down = False

    assert {heard.next() for _ in range(3)} == {"leaving left", "coming entered", 0.5}
    far.stop()


def test_a_program_outlives_a_killed_service(scene: Scene, service: Service, caplog: pytest.LogCaptureFixture) -> None:
    crate, slider, heard = scene.add("crate"), scene.add_slider("s"), Heard()
    slider.on_change(heard)
    steps, is_over = [], threading.Event()

    def step() -> None:
        while not is_over.is_set():
            steps.append(crate.update(translate_by=(1, 0, 0)))

    writers = [threading.Thread(target=step) for _ in range(3)]
    for writer in writers:
        writer.start()
    eventually(lambda: len(steps) > 20)
    service.kill()
    eventually(lambda: "Waiting for Diorama" in caplog.text)
    is_over.set()
    service.start()
    for writer in writers:
        writer.join()

    assert crate.position[0] == len(steps)
    slider.value = 1
    assert heard.next() == 1
