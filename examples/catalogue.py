#!/usr/bin/env python3
"""A catalogue: a thumbnail of each model in a folder, and an HTML sheet that also says which files failed, and why."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path
from urllib.parse import quote

import diorama

MODELS = {".glb", ".gltf", ".obj", ".stl", ".ply", ".dae", ".fbx", ".3mf", ".3ds", ".dxf", ".urdf", ".zip"}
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


def card(client: diorama.Client, model: Path, name: str, output: Path) -> str:
    try:
        picture = client.thumbnail(model, width=256, height=256)
    except (diorama.Refused, OSError) as failure:
        print(f"{name}: {failure}")
        return f'<figure><p class="failed">{escape(str(failure))}</p><figcaption>{escape(name)}</figcaption></figure>'
    picture.save(output / f"{name}.png")
    notes = "".join(f"<small>{escape(warning)}</small>" for warning in picture.warnings)
    return f'<figure><img src="{quote(name)}.png" alt=""><figcaption>{escape(name)}{notes}</figcaption></figure>'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="a folder, searched at any depth")
    parser.add_argument("output", type=Path, help="the folder for the pictures and index.html")
    arguments = parser.parse_args()
    models, output = arguments.models, arguments.output
    files = sorted(file for file in models.rglob("*") if file.suffix.lower() in MODELS and file.is_file())
    if not files:
        parser.error(f"there are no model files in {models}")
    output.mkdir(parents=True, exist_ok=True)
    client = diorama.Client()
    with ThreadPoolExecutor(4) as pool:
        cards = list(pool.map(lambda file: card(client, file, file.relative_to(models).as_posix(), output), files))
    (output / "index.html").write_text(PAGE + "\n".join(cards), encoding="utf-8")
    print(f"{len(files)} files are in {output / 'index.html'}")


if __name__ == "__main__":
    main()
