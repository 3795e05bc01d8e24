"""From a model on the disk to one upload: the file itself, or a zip of it with its side files."""

from __future__ import annotations

import codecs
import html
import json
import os
import re
import shutil
import struct
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO
from urllib.parse import unquote

_ROBOTS = {".urdf", ".xml"}
_IMAGES = "png|jpg|jpeg|webp|ktx2|gif|bmp|tga|tif|tiff|dds"
_IMAGE = re.compile(rf"(.*)\.(?:{_IMAGES})")
# For each kind of file, the extensions of the files that it may name.
_NAMES = {
    ".obj": f"mtl|{_IMAGES}",
    **dict.fromkeys([".mtl", ".dae", ".fbx", ".3ds", ".ply"], _IMAGES),
    **dict.fromkeys(_ROBOTS, f"stl|dae|obj|ply|glb|gltf|fbx|3ds|3mf|dxf|{_IMAGES}"),
}
_LONGEST_REFERENCE = 1024
_LONGEST_PLY_HEADER = 1 << 16


@contextmanager
def packed(path: str | os.PathLike[str], entry: str | None = None) -> Iterator[tuple[IO[bytes], str | None]]:
    """The bytes to send, and the `entry` that tells the service which of them is the model."""
    path = Path(os.path.abspath(os.path.expanduser(path)))
    if path.is_dir() and not (entry and (path / entry).is_file()):
        root, files = path, list(_walk(path))
        if not files:
            raise FileNotFoundError(f"There are no files in {path}.")
    else:
        model = Path(os.path.abspath(path / entry)) if entry and path.is_dir() else path
        root = path if path.is_dir() else _home_of(model)
        if model.name == "tileset.json":
            root, files, entry = model.parent, list(_walk(model.parent)), None
        elif (files := _Folder(root).needed_by(model)) == [model]:
            with model.open("rb") as file:
                yield file, None if path.is_dir() else entry
            return
        else:
            entry = f"{root.name or 'root'}/{model.relative_to(root).as_posix()}"
    with tempfile.TemporaryFile() as file:
        _zip(root, files, file)
        yield file, entry


def _home_of(model: Path) -> Path:
    """The folder that a model's side files may come from: its own, or a robot's package."""
    if model.suffix.lower() in _ROBOTS:
        for folder in model.parents:
            if (folder / "package.xml").is_file():
                return folder
        if model.parent.name in ("urdf", "robots"):
            return model.parent.parent
    return model.parent


class _Folder:
    """Finds side files, and never one outside the folder, whatever a model names."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def needed_by(self, model: Path) -> list[Path]:
        files = [model]
        for file in files:
            named = [found for reference in _references(file) for found in self._find(reference, file.parent)]
            if not named and file.suffix.lower() == ".obj" and self._has(file.with_suffix(".mtl")):
                named = [file.with_suffix(".mtl")]
            files += [found for found in dict.fromkeys(named) if found not in files]
        if len(files) > 1 and model.suffix.lower() in _ROBOTS:
            manifests = {folder / "package.xml" for file in files for folder in file.parents}
            files += sorted(file for file in manifests if self._has(file))
        return files

    def _find(self, reference: str, beside: Path) -> list[Path]:
        """The file at that path; or else all that the service may take for it, in the order that it tries them."""
        spellings = [reference, unquote(html.unescape(reference))]
        # A path may hold spaces, so where it starts on its line is not known.
        paths = [text[at.end() :].replace("\\", "/") for text in spellings for at in re.finditer(r"^|[\s\"'>]", text)]
        for path in paths:
            if self._has(file := Path(os.path.abspath(beside / path))):
                return [file]
        names = [path.rpartition("/")[2].lower() for path in paths]
        # An image may have been converted since the model was written.
        names += [
            f"{image[1]}.{kind}" for image in map(_IMAGE.fullmatch, names) if image for kind in _IMAGES.split("|")
        ]
        return next(filter(None, map(self._by_name.get, names)), [])

    def _has(self, file: Path) -> bool:
        return file.is_relative_to(self._root) and os.path.isfile(file)

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        files: dict[str, list[Path]] = {}
        for file in _walk(self._root):
            files.setdefault(file.name.lower(), []).append(file)
        return files


def _references(file: Path) -> Iterable[str]:
    """Texts that end with the path of another file."""
    kind = file.suffix.lower()
    if kind in (".gltf", ".glb"):
        return _gltf_references(file)
    if kind not in _NAMES:
        return []
    with file.open("rb") as opened:
        content = opened.read(_LONGEST_PLY_HEADER if kind == ".ply" else -1)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", "replace").encode()
    ends = (found.end() for found in re.finditer(rf"\.(?i:{_NAMES[kind]})\b".encode(), content))
    lines = (re.split(rb"[\x00-\x1f<]", content[max(0, end - _LONGEST_REFERENCE) : end])[-1] for end in ends)
    return dict.fromkeys(map(_decode, lines))


def _decode(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError:
        return text.decode("latin-1")


def _gltf_references(file: Path) -> list[str]:
    with file.open("rb") as opened:
        head = opened.read(20)
        is_binary = head.startswith(b"glTF") and len(head) == 20
        text = opened.read(struct.unpack_from("<I", head, 12)[0]) if is_binary else head + opened.read()
    try:
        gltf = json.loads(text)
        uris = [item.get("uri", "data:") for item in gltf.get("buffers", []) + gltf.get("images", [])]
        return [uri for uri in uris if not uri.startswith("data:")]
    except (ValueError, TypeError, AttributeError):
        # The service will say what is wrong with it.
        return []


def _walk(root: Path) -> Iterator[Path]:
    """All files below a folder but hidden ones, in an order that does not change."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(os.path.isfile, files)


def _zip(root: Path, files: list[Path], target: IO[bytes]) -> None:
    """The same files give the same bytes, so that a second upload can be left out."""
    with zipfile.ZipFile(target, "w") as archive:
        for file in files:
            # With the folder's own name, by which a URDF may know its package.
            info = zipfile.ZipInfo(f"{root.name or 'root'}/{file.relative_to(root).as_posix()}")
            info.file_size = file.stat().st_size
            with file.open("rb") as source, archive.open(info, "w") as copy:
                shutil.copyfileobj(source, copy)
