#!/usr/bin/env python3
"""A catalogue: a thumbnail of each model in a folder, and an HTML sheet that also says which files failed, and why."""

from __future__ import annotations

import argparse
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

from diorama import Refused, send

MODELS = {".glb", ".gltf", ".obj", ".stl", ".ply", ".dae", ".fbx", ".3mf", ".3ds", ".dxf", ".zip"}
NAME_OTHER_FILES = {".gltf", ".obj", ".mtl", ".dae", ".fbx", ".3ds"}
PAGE = """<!doctype html>
<meta charset="utf-8">
<title>Catalogue</title>
<style>
  body { font: 14px system-ui; display: grid; grid-template-columns: repeat(auto-fill, 256px); gap: 16px }
  figure { margin: 0; overflow-wrap: anywhere }
  img, .failed { display: block; width: 256px; height: 256px; border-radius: 8px }
  .failed { box-sizing: border-box; margin: 0; padding: 16px; overflow: auto; background: #fde8e8; color: #8a1c1c }
  small { display: block; color: #7a5200 }
</style>
"""


def upload(model: Path) -> bytes:
    """The file; or, if it names files in or below its folder, such as textures, a zip with those."""
    files = [model]
    for file in files:
        if file.suffix.lower() in NAME_OTHER_FILES:
            text = unquote(file.read_text(encoding="utf-8", errors="replace"))
            others = (f for f in model.parent.rglob("*") if f.suffix.lower() not in MODELS and f.is_file())
            files += [f for f in others if f not in files and f.name in text]
    if files == [model]:
        return model.read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(model.parent))
    return packed.getvalue()


def card(model: Path, name: str, output: Path) -> str:
    try:
        png, answer = send("POST", "/thumbnail?width=256&height=256", upload(model))
    except (Refused, PermissionError) as failure:
        print(f"{name}: {failure}")
        return f'<figure><p class="failed">{escape(str(failure))}</p><figcaption>{escape(name)}</figcaption></figure>'
    picture = output / f"{name}.png"
    picture.parent.mkdir(parents=True, exist_ok=True)
    picture.write_bytes(png)
    notes = "".join(f"<small>{escape(w)}</small>" for w in json.loads(answer.headers.get("Diorama-Warnings", "[]")))
    return f'<figure><img src="{quote(name)}.png" alt=""><figcaption>{escape(name)}{notes}</figcaption></figure>'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="a folder, searched at any depth")
    parser.add_argument("output", type=Path, help="the folder for the pictures and index.html")
    arguments = parser.parse_args()
    models = sorted(f for f in arguments.models.rglob("*") if f.suffix.lower() in MODELS and f.is_file())
    if not models:
        parser.error(f"there are no model files in {arguments.models}")
    arguments.output.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(4) as pool:
        cards = pool.map(lambda f: card(f, f.relative_to(arguments.models).as_posix(), arguments.output), models)
    sheet = arguments.output / "index.html"
    sheet.write_text(PAGE + "\n".join(cards), encoding="utf-8")
    print(f"{len(models)} files are in {sheet}")


if __name__ == "__main__":
    main()
