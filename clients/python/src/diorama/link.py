"""The requests of one scene: reads at a moment, and writes that a batch may gather."""

from __future__ import annotations

import base64
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from .client import Client
from .errors import Refused, warn
from .events import Callback, Listener
from .fields import node_json
from .wire import segment, snapshot

# A larger mesh is sent before its node and not in one batch with it, since JSON has a lower limit than a binary body.
_LARGEST_INLINE_MESH = 16 << 20


@dataclass
class _Batch:
    durable: bool
    ops: list[Any] = field(default_factory=list)
    spare_meshes: list[str] = field(default_factory=list)
    is_open: bool = True


# By the scene's address. Each thread and task has its own, so a callback never joins the main program's batch.
_batches: ContextVar[Mapping[str, _Batch]] = ContextVar("batches")


class Link:
    def __init__(self, client: Client, scene: str, moment: Mapping[str, Any] | None = None) -> None:
        self.client = client
        self.scene = scene
        self.path = f"/scenes/{segment(scene)}"
        self.moment = moment or {}

    @property
    def listener(self) -> Listener:
        return Listener.of(self.client, self.path)

    def get(self, route: str = "", **query: Any) -> Any:
        return self.client.request("GET", self.path + route, **query, **self.moment)

    def items(self, route: str, **query: Any) -> Iterator[Any]:
        return self.client.items(self.path + route, **query, **self.moment)

    def ask(self, route: str, body: Any) -> Any:
        """A query, which writes nothing."""
        return self._call("POST", route, body, self.moment, keyed=False)

    def write(self, method: str, route: str, body: Any = None, **query: Any) -> Any:
        """A write that no batch can hold."""
        self._require_alone()
        return self._call(method, route, body, query, keyed=True)

    def overwrite(self, method: str, route: str, body: Any, durable: bool) -> Any:
        """The same, for one that sets values outright. At 30 a second, keys for those would only fill the store."""
        self._require_alone()
        return self._call(method, route, body, {} if durable else {"durable": False}, keyed=durable)

    def listen(self, event: str, subject: str | None, callback: Callback[Any]) -> None:
        self.listener.on(self.client, event, subject, callback)

    @property
    def is_batching(self) -> bool:
        return self._batch is not None

    @contextmanager
    def batch(self, durable: bool = True) -> Iterator[_Batch]:
        """Joins the batch that is open, or else opens one, and sends it at the end."""
        self._require_present()
        if outer := self._batch:
            start = len(outer.ops)
            try:
                yield outer
            except BaseException:
                del outer.ops[start:]
                raise
            return
        batch = _Batch(durable)
        token = _batches.set({**_batches.get({}), self.client.url + self.path: batch})
        try:
            yield batch
        finally:
            batch.is_open = False
            _batches.reset(token)
        if batch.ops:
            self.write("POST", "/batch", {"ops": batch.ops}, durable=None if durable else False)
        for mesh in batch.spare_meshes:
            self._delete_if_unused(mesh)

    def write_node(self, op: str, id: str, fields: Mapping[str, Any], mesh: bytes | None = None) -> None:
        with self.batch() as batch:
            # A copy, since the caller may fill the same arrays anew before the batch ends.
            node = snapshot(node_json(self.client, self.scene, id, fields, batch.durable))
            if mesh is not None:
                self.write_mesh(id, mesh)
            batch.ops.append({"op": op, "id": id, "node": node})

    def write_mesh(self, id: str, mesh: bytes, durable: bool = True) -> None:
        if batch := self._batch:
            batch.ops.append({"op": "putMesh", "id": id, "binary": base64.b64encode(mesh).decode()})
        else:
            self.overwrite("PUT", f"/meshes/{segment(id)}", mesh, durable)

    def put_node(self, id: str, fields: Mapping[str, Any], mesh: bytes | None = None) -> None:
        if mesh is not None and len(mesh) > _LARGEST_INLINE_MESH and not self.is_batching:
            self.write_mesh(id, mesh)
            mesh = None
        self.write_node("put", id, fields, mesh)

    def delete_node(self, id: str) -> None:
        """With the meshes that were added together with it and its descendants."""
        with self.batch() as batch:
            subtree = [*self.items("/nodes", id=id, fields="id,mesh")]
            if subtree:
                subtree += self.items("/nodes", under=id, fields="id,mesh")
            batch.ops.append({"op": "delete", "id": id})
            for node in subtree:
                self.listener.forget(node["id"], "click", "drag", "enter", "leave")
            batch.spare_meshes += [node["id"] for node in subtree if node.get("mesh", {}).get("id") == node["id"]]

    def _delete_if_unused(self, mesh: str) -> None:
        try:
            self.write("DELETE", f"/meshes/{segment(mesh)}")
        except Refused as refusal:
            if refusal.status not in (404, 409):
                raise

    @property
    def _batch(self) -> _Batch | None:
        batch = _batches.get({}).get(self.client.url + self.path)
        # A task that was started within a batch still sees it after it has ended.
        return batch if batch and batch.is_open else None

    def _require_present(self) -> None:
        if self.moment:
            raise ValueError("A scene from at() can only be read. To bring a revision back, use revert().")

    def _require_alone(self) -> None:
        self._require_present()
        if self.is_batching:
            raise ValueError("A batch holds only writes of nodes, poses and meshes. Make this call before or after it.")

    def _call(self, method: str, route: str, body: Any, query: Mapping[str, Any], keyed: bool) -> Any:
        answer = self.client.send(method, self.path + route, body, query, keyed=keyed)
        warn(answer.warnings)
        return answer.json()
