#!/usr/bin/env python3
"""An arm with a wrist camera, from a URDF. Each pose is checked for collisions; each free one gives colour and depth.

The depth is held against the boxes that it should land on. Then the arm is yours, with a slider for each joint.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import diorama

CAMERA_MATRIX, IMAGE_SIZE = [[260, 0, 161.3], [0, 258, 118.7], [0, 0, 1]], (320, 240)
# id: size, position, colour
BOXES = {
    "table": ((1.6, 1.4, 0.04), (0.35, 0, -0.02), "#b9a583"),
    "red block": ((0.08, 0.08, 0.08), (0.5, -0.06, 0.04), "#d0402f"),
    "blue block": ((0.06, 0.12, 0.05), (0.42, 0.12, 0.025), "#2f6fd0"),
    "pillar": ((0.1, 0.1, 0.7), (0.2, -0.38, 0.35), "#8d949c"),
}
# joint: its axis, its limit either way in degrees, and the link that it turns, with that link's length
JOINTS = {
    "turn": ("0 0 1", 170, "turret", 0.25),
    "shoulder": ("0 1 0", 100, "upper_arm", 0.4),
    "elbow": ("0 1 0", 140, "forearm", 0.35),
    "wrist": ("0 1 0", 120, "hand", 0.1),
}
# Degrees for each joint. The third pose swings into the pillar, and the fourth goes through the table.
POSES = [[0, 15, 80, 75], [25, 25, 85, 80], [-62, 25, 85, 60], [0, 82, 60, 38], [-15, 5, 95, 55]]


def urdf() -> str:
    parts = [
        """
  <material name="orange"><color rgba="0.95 0.55 0.15 1"/></material>
  <material name="dark"><color rgba="0.2 0.2 0.22 1"/></material>
  <link name="base"/>"""
    ]
    parent, reach = "base", 0
    for joint, (axis, limit, link, length) in JOINTS.items():
        tube = f'<origin xyz="0 0 {length / 2}"/><geometry><cylinder radius="0.035" length="{length}"/></geometry>'
        parts.append(f"""
  <link name="{link}">
    <visual>{tube}<material name="orange"/></visual>
    <visual><geometry><sphere radius="0.05"/></geometry><material name="dark"/></visual>
    <collision>{tube}</collision>
  </link>
  <joint name="{joint}" type="revolute">
    <parent link="{parent}"/><child link="{link}"/><origin xyz="0 0 {reach}"/><axis xyz="{axis}"/>
    <limit lower="{np.radians(-limit)}" upper="{np.radians(limit)}" effort="50" velocity="2"/>
  </joint>""")
        parent, reach = link, length
    return f'<robot name="arm">{"".join(parts)}\n</robot>\n'


def build(scene: diorama.Scene, output: Path) -> None:
    (output / "arm.urdf").write_text(urdf())
    for id, (size, position, color) in BOXES.items():
        scene.add_box(id, size, position=position, color=color)
    scene.add_model("arm", output / "arm.urdf")
    # With OpenCV's axes a camera looks along +Z, as the hand does.
    scene.add_camera(
        "eye",
        intrinsics=CAMERA_MATRIX,
        size=IMAGE_SIZE,
        axes="opencv",
        frustum=0.12,
        parent="arm:hand",
        position=(0, 0, 0.105),
    )


def collisions(scene: diorama.Scene) -> str:
    pairs = scene.collisions("arm", ignore=[("arm:turret", "table")]) + scene.collisions("arm", "arm")
    return ", ".join(f"{a} with {b}" for a, b in pairs)


def worst_error(capture: diorama.Capture) -> float:
    """The greatest distance of a point from the surface of the box that its id names."""
    errors = []
    for id, (size, centre, _) in BOXES.items():
        beyond = abs(capture.points[capture.mask(id)] - centre) - np.divide(size, 2)
        errors += [np.linalg.norm(beyond.clip(min=0), axis=1), -beyond.max(axis=1)]
    return np.concatenate(errors).max()


def survey(scene: diorama.Scene, output: Path) -> None:
    for number, degrees in enumerate(POSES, 1):
        scene["arm"].set_joints(np.radians(degrees))
        if touching := collisions(scene):
            print(f"Pose {number} collides: {touching}")
            continue
        capture = scene.capture("eye")
        Image.fromarray(capture.color).save(output / f"pose-{number}.png")
        np.savez(
            output / f"pose-{number}.npz",
            depth=capture.depth,
            intrinsics=capture.intrinsics,
            extrinsics=capture.extrinsics,
        )
        millimetres = worst_error(capture) * 1000
        print(
            f"Pose {number} sees {', '.join(capture.nodes.values())}, at most {millimetres:.4f} mm from their surfaces"
        )
        if millimetres > 1:
            sys.exit("That is over a millimetre.")


def hand_over(scene: diorama.Scene) -> None:
    arm, touching = scene["arm"], scene.add_readout("touching", label="Touching")

    def move(joint: str, degrees: float) -> None:
        arm.set_joints({joint: np.radians(degrees)}, durable=False)
        touching.value = collisions(scene) or "Nothing"
        scene["eye"].update(frustum_image=scene.capture("eye", ["color"]).color)

    for name, joint in arm.joints.items():
        low, high, value = np.degrees([joint.min, joint.max, joint.value]).round()
        slider = scene.add_slider(name, low, high, value, step=1, group="Joints, in degrees")
        slider.on_change(lambda degrees, name=name: move(name, degrees))
    move("turn", scene.control("turn").value)
    print(f"Move the arm at {scene.url}. Ctrl-C ends it.")
    scene.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder for the URDF and the captures")
    parser.add_argument("--no-sliders", action="store_true", help="end after the captures")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    scene = diorama.Scene("arm", clear=True, up="z", shadows=True)
    build(scene, arguments.output)
    survey(scene, arguments.output)
    if not arguments.no_sliders:
        hand_over(scene)


if __name__ == "__main__":
    main()
