"""Holds pictures and picks through distorted lenses to OpenCV's projectPoints. See docs/performance.md.

It needs OpenCV and a running service. DIORAMA_URL and DIORAMA_TOKEN say where that is, and who may ask.
"""

from __future__ import annotations

import sys
import uuid

import cv2
import numpy as np

import diorama

# width, height, fx, fy, cx, cy, distortion
LENSES = {
    "none": (640, 480, 500, 500, 320, 240, [0, 0, 0, 0, 0]),
    "barrel": (752, 480, 460, 457, 367.2, 248.4, [-0.28, 0.074, 0.0002, 0, 0]),
    "pincushion": (640, 480, 517, 516, 318.6, 255.3, [0.26, -0.95, -0.005, 0.003, 1.16]),
    "wide and tilted": (1280, 720, 600, 600, 650, 350, [-0.25, 0.06, 0.01, -0.008, -0.004]),
}


def worst_errors(scene: diorama.Scene, lens: tuple) -> np.ndarray:
    """In pixels, over 192 small balls all over the picture: of their masks, of their colours, and of picks."""
    width, height, fx, fy, cx, cy, distortion = lens
    matrix = np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]], float)
    distortion = np.array(distortion, float)

    def projected(points: np.ndarray) -> np.ndarray:
        return cv2.projectPoints(points, np.zeros(3), np.zeros(3), matrix, distortion)[0][:, 0]

    random = np.random.default_rng(1)
    grid = np.meshgrid(np.linspace(15, width - 15, 16), np.linspace(15, height - 15, 12))
    pixels = np.stack(grid, -1).reshape(-1, 1, 2) + random.uniform(-2, 2, (192, 1, 2))
    rays = cv2.undistortPointsIter(pixels, matrix, distortion, None, None, (cv2.TERM_CRITERIA_COUNT, 300, 0))[:, 0]
    points = np.c_[rays, np.ones(192)] * random.uniform(2, 4, (192, 1))
    with scene.batch():
        camera = scene.add_camera(intrinsics=matrix, size=(width, height), distortion=distortion, axes="opencv")
        balls = [scene.add_sphere(radius=5 * p[2] / fx, position=p, unlit=True, color="#ffffff") for p in points]

    capture = scene.capture(camera, background="000000")
    grey = capture.color[..., 0]
    places = np.indices(grey.shape)[::-1].transpose(1, 2, 0)
    errors = []
    for ball, wanted in zip(balls, projected(points), strict=True):
        around = (abs(places - wanted) < 13).all(axis=-1)
        hit = scene.pick(wanted[0], wanted[1], camera)
        assert hit, f"The pick at {wanted} found nothing."
        found = [
            places[capture.mask(ball)].mean(axis=0),
            np.average(places[around], axis=0, weights=grey[around]),
            projected(hit.point[None])[0],
        ]
        errors.append(np.linalg.norm(found - wanted, axis=1))
    return np.max(errors, axis=0)


def main() -> None:
    print(f"OpenCV {cv2.__version__}\n\n| Lens | Masks | Colours | Picks |\n| --- | ---: | ---: | ---: |")
    worst = 0
    for name, lens in LENSES.items():
        scene = diorama.Scene(f"check-{uuid.uuid4()}")
        errors = worst_errors(scene, lens)
        scene.delete(purge=True)
        print("| {} | {:.2f} | {:.2f} | {:.0e} |".format(name, *errors))
        worst = max(worst, *errors)
    sys.exit(int(worst > 0.5))


if __name__ == "__main__":
    main()
