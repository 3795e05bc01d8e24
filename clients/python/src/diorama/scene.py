"""A scene: where a program starts."""

from __future__ import annotations

import contextlib
import copy
import html
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from numpy.typing import ArrayLike

from .binary import pack_poses, pose_tables
from .building import Building
from .client import Client
from .controls import Control
from .events import Callback, Click, Contact
from .fields import settings_json, view_query
from .link import Link
from .node import JointValues, Node, set_joints
from .options import NodeRef, Settings, View
from .queries import Queries
from .results import Revision, Simulation
from .wire import floats, given, id_of, segment, to_query

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Scene(Building, Queries):
    """A scene in the service. It outlives the program, and any number of programs and threads may use it at once."""

    __slots__ = ()

    def __init__(
        self, id: str, client: Client | None = None, *, clear: bool = False, **settings: Unpack[Settings]
    ) -> None:
        """Opens the scene, or makes it, and applies the settings that are given.

        Args:
            client: The service, if it is not the one at `DIORAMA_URL` or else on localhost:8080.
            clear: Starts with no nodes, meshes or controls, and with default settings. The history keeps the rest.
        """
        self._link = Link(client or Client(), id)
        if clear:
            self._replace(settings_json(self._link.client, settings))
        elif settings or not self._link.client.request("GET", "/scenes", id=id)["items"]:
            self.update(**settings)

    def __repr__(self) -> str:
        return f"<Scene {self.id!r} at {self.url}>"

    @property
    def id(self) -> str:
        return self._link.scene

    @property
    def client(self) -> Client:
        return self._link.client

    @property
    def url(self) -> str:
        """The address of the live view."""
        return self._page()

    def update(self, **settings: Unpack[Settings]) -> None:
        """Changes settings, such as `shadows=True`, `physics={"running": True}` or `clock={"speed": 0}`."""
        self._link.write("PUT", "", settings_json(self.client, settings))

    def clear(self) -> None:
        """Removes all nodes, meshes, controls and callbacks in one write, and keeps the settings but the clock."""
        self._replace({name: value for name, value in self.read().items() if name != "clock"})

    def delete(self, *, purge: bool = False) -> None:
        """Moves the scene to the trash, or with `purge` erases it."""
        self._link.write("DELETE", "", purge=purge)
        self.stop()

    @contextlib.contextmanager
    def batch(self, *, durable: bool = True) -> Iterator[None]:
        """Gathers this thread's writes of nodes, poses and meshes into one revision: all of them, or none.

        Reads within the block see the scene as it was before it.
        """
        with self._link.batch(durable):
            yield

    def set_poses(
        self,
        nodes: Sequence[NodeRef],
        positions: ArrayLike | None = None,
        rotations: ArrayLike | None = None,
        scales: ArrayLike | None = None,
        *,
        durable: bool = True,
    ) -> None:
        """Moves many nodes at once, by (n, 3) positions, (n, 4) quaternions as x, y, z, w, and (n, 3) scales.

        With `durable=False` it does not wait for the disk, which suits poses that the next frame replaces.
        """
        ids = [id_of(node) for node in nodes]
        tables = pose_tables(len(ids), positions, rotations, scales)
        if self._link.is_batching:
            for row, id in enumerate(ids):
                self._link.write_node("patch", id, {name: table[row] for name, table in tables.items()})
        elif ids:
            self._link.overwrite("POST", "/transforms", pack_poses(ids, tables), durable)

    def set_joints(
        self, robots: Mapping[Node, JointValues] | Mapping[str, JointValues], *, durable: bool = True
    ) -> list[str]:
        """`Node.set_joints` for many robots, in one revision."""
        return set_joints(self._link, robots, durable)

    def simulate(
        self, seconds: float | None = None, *, nodes: Sequence[NodeRef] | None = None, dry_run: bool = False
    ) -> Simulation:
        """Runs physics for some seconds, or else until all bodies rest, for 10 s at most.

        Args:
            nodes: Only these move, whether they have a `body` or not.
            dry_run: Writes nothing, and answers with the poses.
        """
        body = given(seconds=seconds, until_rest=seconds is None, nodes=nodes, dry_run=dry_run)
        answer = self._link.ask("/simulate", body) if dry_run else self._link.write("POST", "/simulate", body)
        poses = answer.get("poses", {}).items()
        return Simulation(
            answer["seconds"],
            answer["atRest"],
            answer["moved"],
            [tuple(pair) for pair in answer["contacts"]],
            {node: floats(pose["position"]) for node, pose in poses},
            {node: floats(pose["rotation"]) for node, pose in poses},
            {node: pose["joint"] for node, pose in poses if "joint" in pose},
        )

    def revisions(self, limit: int | None = 100) -> list[Revision]:
        """The kept revisions, the newest first."""
        listed = self.client.items(f"{self._link.path}/revisions", limit=min(limit or 1000, 1000))
        return [
            Revision(r["revision"], _instant(r["committedAt"]), r.get("author"))
            for r in itertools.islice(listed, limit)
        ]

    def at(self, when: int | Revision | datetime | None = None, *, time: float | None = None) -> Scene:
        """The scene to read, query or show as it was at a revision or an instant; or at another `time` of its clock."""
        when = when.number if isinstance(when, Revision) else when
        moment = given(**{"at" if isinstance(when, datetime) else "revision": when}, time=time)
        then = copy.copy(self)
        then._link = Link(self.client, self.id, moment)
        return then

    def revert(self, revision: int | Revision) -> None:
        """Brings a revision back. That is a new write, so it can be reverted too."""
        self._link.write(
            "POST", "/revert", {"revision": revision.number if isinstance(revision, Revision) else revision}
        )

    def control(self, id: str) -> Control[Any]:
        """A handle on a control that is there already."""
        return Control(self._link, id)

    def on_click(self, callback: Callback[Click]) -> Callback[Click]:
        """Calls back for each click in the page, also on nothing.

        Callbacks run one at a time, on a thread of their own. A second for the same thing replaces the first.
        """
        self._link.listen("click", None, callback)
        return callback

    def on_change(self, callback: Callback[int]) -> Callback[int]:
        """Calls back with the revision after each write, by anyone. A slow callback skips to the newest."""
        self._link.listen("change", None, callback)
        return callback

    def on_contact(self, callback: Callback[Contact]) -> Callback[Contact]:
        """Calls back when two things meet while physics is running."""
        self._link.listen("contact", None, callback)
        return callback

    def wait(self, timeout: float | None = None) -> None:
        """Keeps a script alive for its callbacks, until Ctrl-C, `stop()` or the timeout."""
        with contextlib.suppress(KeyboardInterrupt):
            self._link.listener.wait(timeout)

    def stop(self) -> None:
        """Removes all callbacks, and ends `wait()`. The scene stays."""
        self._link.listener.stop()

    def show(
        self, camera: NodeRef | None = None, *, ui: bool = False, share: bool = False, **view: Unpack[View]
    ) -> Frame:
        """The live view for a notebook's cell, `height` pixels high.

        Args:
            ui: With the outliner, the inspector and the toolbar.
            share: With a token that lets anyone who has the notebook watch this scene for a day.
        """
        height = view.pop("height", 480)
        query = view_query(camera, view) | {"share": self._share_token(24) if share else None}
        return Frame(self._page(**query, **({} if ui else {"ui": 0, "controls": 1})), self._page(**query), height)

    def share(self, hours: float = 24) -> str:
        """A link that lets anyone who can reach the service watch this scene for that long."""
        return self._page(share=self._share_token(hours))

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()

    def _page(self, **query: Any) -> str:
        parameters = urlencode(to_query({**query, **self._link.moment}))
        return f"{self.client.url}/view/{segment(self.id)}{'?' if parameters else ''}{parameters}"

    def _share_token(self, hours: float) -> str:
        expiry = datetime.now().astimezone() + timedelta(hours=hours)
        token = given(name="Shared from Python", access="read", scenes=[self.id], expires_at=expiry)
        return self.client.request("POST", "/tokens", token | {"full": bool(self._link.moment.keys() - {"time"})})[
            "token"
        ]

    def _replace(self, settings: Mapping[str, Any]) -> None:
        # To delete the scene instead would lose its history, and take it out of every token and shared link.
        self._link.listener.forget_all()
        self._link.write("PUT", "/document", {"version": 1, "settings": settings, "nodes": []})


@dataclass(frozen=True)
class Frame:
    """The live view, as a notebook shows it."""

    url: str
    tab_url: str
    height: int

    def _repr_html_(self) -> str:
        style = f"display: block; width: 100%; height: {int(self.height)}px; border: 0"
        return (
            f'<iframe src="{html.escape(self.url)}" title="Diorama" style="{style}" allow="fullscreen"></iframe>'
            f'<a href="{html.escape(self.tab_url)}" target="_blank" rel="noreferrer">Open in a tab</a>'
        )


def _instant(text: str) -> datetime:
    return datetime.strptime(text, "%Y-%m-%dT%H:%M:%S.%f%z" if "." in text else "%Y-%m-%dT%H:%M:%S%z")
