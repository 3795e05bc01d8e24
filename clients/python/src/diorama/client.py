"""A service, and what its scenes share."""

from __future__ import annotations

import hashlib
import os
import re
import uuid
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from .assets import Asset, Picture, to_png
from .connection import Connection
from .errors import Refused, warn
from .packing import packed
from .wire import segment

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .options import ThumbnailOptions


class Client(Connection):
    """A service, by its address and token. Give it to `Scene`, or use it for assets, thumbnails and any other route."""

    def scenes(self) -> list[str]:
        """The ids of all scenes."""
        return [scene["id"] for scene in self.items("/scenes")]

    def asset(self, id: str) -> Asset:
        """The newest version of what was uploaded under that id."""
        return _asset(self.request("GET", f"/assets/{segment(id)}"))

    def upload(self, path: str | os.PathLike[str], id: str | None = None, *, entry: str | None = None) -> Asset:
        """Uploads a model or an image from a file, with the side files that it names, or from a whole folder.

        Args:
            id: Replaces the asset of that id. By default the id comes from the content, which is then sent only once.
            entry: The model's path in the folder or zip, if that has several.
        """
        with packed(path, entry) as (file, entry):
            if id is not None:
                asset = self._put(id, file, entry=entry)
            else:
                name = re.sub(r"[^\w.-]+", "-", Path(os.path.abspath(path)).stem)[:100]
                asset = self._put_once(f"{name}-{_digest(file, entry)}", file, entry)
        warn(asset.info.get("warnings", []))
        return asset

    def upload_image(self, pixels: ArrayLike, id: str, *, durable: bool = True) -> Asset:
        """Uploads an array of grey, RGB or RGBA pixels."""
        return self._put(id, to_png(pixels), durable=durable)

    def thumbnail(
        self, path: str | os.PathLike[str], *, entry: str | None = None, **options: Unpack[ThumbnailOptions]
    ) -> Picture:
        """A framed and lit picture of a model, from a file or folder as for `upload`. Nothing is stored."""
        with packed(path, entry) as (file, entry):
            answer = self.send("POST", "/thumbnail", file, {"entry": entry, **options}, keyed=False)
        return Picture(answer.content, answer.warnings)

    def _put(self, id: str, content: IO[bytes] | bytes, entry: str | None = None, durable: bool = True) -> Asset:
        query = {"entry": entry, "durable": None if durable else False}
        return _asset(self.send("PUT", f"/assets/{segment(id)}", content, query, keyed=durable).json())

    def _put_once(self, id: str, file: IO[bytes], entry: str | None) -> Asset:
        try:
            return self.asset(id)
        except Refused as refusal:
            if refusal.status != 404:
                raise
        try:
            return self._put(id, file, entry=entry)
        except Refused as refusal:
            if refusal.status != 403:
                raise
        # A token for chosen scenes may neither see nor replace what somebody else has uploaded.
        return self._put(f"{id}-{uuid.uuid4().hex[:8]}", file, entry=entry)


def _asset(info: dict[str, Any]) -> Asset:
    return Asset(info["id"], info["hash"], info)


def _digest(file: IO[bytes], entry: str | None) -> str:
    digest = hashlib.sha256((entry or "").encode())
    file.seek(0)
    while block := file.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()[:16]
