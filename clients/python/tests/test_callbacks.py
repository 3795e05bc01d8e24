import threading
from typing import Any

import numpy as np
import pytest
from support import Heard, eventually

from diorama import Client, Refused, Scene


def as_the_page(scene: Scene, route: str, body: Any = None) -> None:
    Client().request("POST", f"/scenes/{scene.id}{route}", body)


def click(scene: Scene, node: str | None) -> None:
    as_the_page(scene, "/events", {"type": "click", "node": node} | ({"point": [1, 2, 3]} if node else {}))


def test_each_kind_of_control_tells_of_a_new_value(scene: Scene) -> None:
    controls: dict[Any, Any] = {
        scene.add_slider("speed", 0, 4, value=1, step=0.5, label="Speed", group="Belt"): np.float32(2.5),
        scene.add_number("count", 3, min=0): 4,
        scene.add_checkbox("on"): True,
        scene.add_select("mode", ["slow", "fast"]): "fast",
        scene.add_text_field("note"): "line\u2028break",
        scene.add_color_picker("tint"): "#102030",
        scene.add_readout("total"): 12,
    }
    heard = Heard()
    for control, value in controls.items():
        control.on_change(heard)
        Scene(scene.id).control(control.id).value = value
        assert heard.next() == value == control.value

    scene.control("speed").update(max=10, value=9)
    assert heard.next() == 9
    scene.control("speed").remove()
    with pytest.raises(Refused, match="speed"):
        _ = scene.control("speed").value


def test_each_press_counts_and_a_slow_callback_skips_to_the_newest_value(scene: Scene) -> None:
    slider, button, heard, release = scene.add_slider("s", 0, 9), scene.add_button("b"), Heard(), threading.Event()
    slider.on_change(lambda value: (heard(value), release.wait()))
    button.on_click(lambda: heard("pressed"))
    slider.value = 1
    assert heard.next() == 1
    for value in (2, 3, 4):
        slider.value = value
    for _ in range(2):
        as_the_page(scene, "/controls/b/press")
    waiting: Any = scene._link.listener._stream._waiting  # pyright: ignore[reportOptionalMemberAccess]
    eventually(lambda: [name for name, _ in list(waiting.values())].count("press") == 2)
    release.set()
    assert [heard.next() for _ in range(3)] == [4, "pressed", "pressed"]


def test_a_callback_may_set_its_own_control(scene: Scene) -> None:
    slider, heard = scene.add_slider("s", 0, 9), Heard()

    @slider.on_change
    def at_most_five(value: float) -> None:
        slider.value = min(value, 5)
        heard(value)

    scene.on_click(heard)
    slider.value = 8
    assert [heard.next(), heard.next()] == [8, 5]
    click(scene, None)
    assert heard.next().node is None


def test_a_click_rises_to_the_ancestors_and_the_scene(scene: Scene) -> None:
    cart, other, heard = scene.add("cart"), scene.add("other"), Heard()
    scene.add_box("wheel", parent=scene.add(parent=cart))
    cart.on_click(lambda event: heard(("cart", event.node)))
    other.on_click(lambda _: heard("other"))
    other.on_drag(heard)
    scene.on_click(heard)

    click(scene, "wheel")
    assert (heard.next(), heard.next().point.tolist()) == (("cart", "wheel"), [1, 2, 3])
    as_the_page(scene, "/events", {"type": "drag", "node": "other", "phase": "end", "position": [4, 5, 6]})
    assert heard.next().position.tolist() == [4, 5, 6]


def test_a_cell_that_runs_again_replaces_its_callbacks(scene: Scene) -> None:
    old, new = Heard(), Heard()
    Scene(scene.id).on_click(old)
    Scene(scene.id).on_click(new)
    click(scene, None)
    new.next()
    assert old.is_empty()


def test_a_callback_that_fails_is_logged_and_stops_no_other(scene: Scene, caplog: pytest.LogCaptureFixture) -> None:
    heard = Heard()
    scene.add("a").on_click(lambda _: 1 / 0)
    scene.on_click(heard)
    click(scene, "a")
    assert heard.next().node == "a"
    assert "ZeroDivisionError" in caplog.text


def test_zones_changes_and_contacts(scene: Scene) -> None:
    dock, robot, heard = (
        scene.add_zone("dock", 2, watch=["robot"]),
        scene.add(tags=["robot"], position=(9, 0, 0)),
        Heard(),
    )
    dock.on_enter(lambda node: heard(("enter", node)))
    dock.on_leave(lambda node: heard(("leave", node)))
    robot.position = (0, 0, 0)
    robot.position = (9, 0, 0)
    assert [heard.next(), heard.next()] == [("enter", robot.id), ("leave", robot.id)]

    scene.on_change(heard)
    scene.add_plane("floor", 9)
    assert heard.next() == scene.revision
    scene.stop()

    scene.add_sphere("ball", position=(0, 0.6, 0), body=True)
    scene.on_contact(heard)
    scene.update(physics={"running": True})
    contact = heard.next()
    assert (contact.a, contact.b, contact.normal.round().tolist()) == ("ball", "floor", [0, 1, 0])
    scene.delete()


def test_waiting_ends_with_stop_or_with_the_token(scene: Scene) -> None:
    scene.add_button("quit").on_click(scene.stop)
    as_the_page(scene, "/controls/quit/press")
    scene.wait()

    token = scene.client.request("POST", "/tokens", {"name": "guest", "access": "read", "scenes": [scene.id]})
    guest = Scene(scene.id, Client(token=token["token"]))
    guest.on_click(Heard())
    scene.client.request("DELETE", f"/tokens/{token['id']}")
    with pytest.raises(Refused, match="DIORAMA_TOKEN"):
        guest.wait(60)


def test_a_notebook_gets_a_frame_with_no_secret_unless_it_asks(scene: Scene) -> None:
    token = scene.client.request("POST", "/tokens", {"name": "me", "access": "write"})["token"]
    odd = Scene('a"<b>', Client(token=token))
    assert f'<iframe src="{odd.client.url}/view/a%22%3Cb%3E?ui=0&amp;controls=1"' in odd._repr_html_()
    assert token not in odd._repr_html_() + repr(odd) + repr(odd.client)
    shared = odd.show(eye=(1, 2, 3), height=200, share=True)._repr_html_()
    assert "eye=1%2C2%2C3" in shared and "share=dio_" in shared and "height: 200px" in shared and token not in shared
