"""Holds pictures and picks through distorted lenses to OpenCV's projectPoints. See docs/performance.md.

Usage: python3 scripts/peers/opencv_lenses.py [http://localhost:8080]     It needs NumPy, OpenCV and a running Diorama.
"""

from __future__ import annotations

import io
import json
import sys
import urllib.request
import uuid
from typing import Any

import cv2
import numpy as np

API = (sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080") + "/api/v1"
FIELDS = ("width", "height", "fx", "fy", "cx", "cy", "distortion")
LENSES = {
    "none": (640, 480, 500, 500, 320, 240, [0, 0, 0, 0, 0]),
    "barrel": (752, 480, 460, 457, 367.2, 248.4, [-0.28, 0.074, 0.0002, 0, 0]),
    "pincushion": (640, 480, 517, 516, 318.6, 255.3, [0.26, -0.95, -0.005, 0.003, 1.16]),
    "wide and tilted": (1280, 720, 600, 600, 650, 350, [-0.25, 0.06, 0.01, -0.008, -0.004]),
}


def call(path: str, body: object = None, method: str | None = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(urllib.request.Request(API + path, data, method=method)) as answer:
        return answer.read()


def worst_errors(scene: str, lens: dict[str, Any]) -> np.ndarray:
    """In pixels, over 192 small balls all over the picture: of their masks, of their colours, and of picks."""
    matrix = np.array([[lens["fx"], 0, lens["cx"]], [0, lens["fy"], lens["cy"]], [0, 0, 1]], float)
    distortion = np.array(lens["distortion"], float)

    def projected(points: np.ndarray | list[list[float]]) -> np.ndarray:
        return cv2.projectPoints(np.array(points, float), np.zeros(3), np.zeros(3), matrix, distortion)[0][:, 0]

    random = np.random.default_rng(1)
    grid = np.meshgrid(np.linspace(15, lens["width"] - 15, 16), np.linspace(15, lens["height"] - 15, 12))
    pixels = np.stack(grid, -1).reshape(-1, 1, 2) + random.uniform(-2, 2, (192, 1, 2))
    rays = cv2.undistortPointsIter(pixels, matrix, distortion, None, None, (cv2.TERM_CRITERIA_COUNT, 300, 0))[:, 0]
    points = np.c_[rays, np.ones(192)] * random.uniform(2, 4, (192, 1))
    balls = [
        {"id": str(i), "position": list(point), "mesh": {"shape": "sphere", "radius": 5 * point[2] / lens["fx"]}}
        for i, point in enumerate(points)
    ]
    camera = {"id": "camera", "camera": {"axes": "opencv", "intrinsics": lens}}
    call(scene + "/nodes", [camera, {"material": {"unlit": True, "color": "#ffffff"}, "children": balls}])

    capture = np.load(io.BytesIO(call(scene + "/capture?camera=camera&background=000000")))
    numbers = {node: int(number) for number, node in json.loads(capture["capture.json"])["nodes"].items()}
    ids = capture["ids"]
    grey = cv2.imdecode(np.frombuffer(capture["color.png"], np.uint8), cv2.IMREAD_GRAYSCALE)
    places = np.stack(np.indices(grey.shape)[::-1], -1)
    errors = []
    for i, wanted in enumerate(projected(points)):
        around = (abs(places - wanted) < 13).all(axis=-1)
        hit = json.loads(call(f"{scene}/pick?camera=camera&x={wanted[0]}&y={wanted[1]}"))["hits"][0]
        found = [
            places[ids == numbers[str(i)]].mean(axis=0),
            np.average(places[around], axis=0, weights=grey[around]),
            projected([hit["point"]])[0],
        ]
        errors.append(np.linalg.norm(found - wanted, axis=1))
    return np.max(errors, axis=0)


def main() -> None:
    print(f"OpenCV {cv2.__version__}\n\n| Lens | Masks | Colours | Picks |\n| --- | ---: | ---: | ---: |")
    worst = 0
    for name, numbers in LENSES.items():
        scene = f"/scenes/check-{uuid.uuid4()}"
        errors = worst_errors(scene, dict(zip(FIELDS, numbers)))
        call(scene + "?purge=true", method="DELETE")
        print("| {} | {:.2f} | {:.2f} | {:.0e} |".format(name, *errors))
        worst = max(worst, *errors)
    sys.exit(int(worst > 0.5))


if __name__ == "__main__":
    main()
