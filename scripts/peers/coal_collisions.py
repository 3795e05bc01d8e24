"""Holds a robot's self-collisions in Diorama against Coal's, over random poses.

It needs Pinocchio 3, which brings Coal, and a running service. DIORAMA_URL and DIORAMA_TOKEN say where that is, and
who may ask. It replaces the scene "coal". The status is 1 if a difference has no explanation.
"""

from __future__ import annotations

import argparse
import itertools
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import coal
import numpy as np
import pinocchio as pin

import diorama

# Coal's meshes come through floats, and its tests of round shapes are iterative.
GRAZING_METRES = 1e-6
INSIDE = "Only Diorama: one lies wholly inside the other's closed mesh"
GRAZING = "They come within a micrometre"
UNEXPLAINED = "Unexplained"


class Robot:
    """The URDF as Pinocchio reads it."""

    def __init__(self, urdf: Path) -> None:
        xml = ElementTree.parse(urdf).getroot()
        self.packages = packages_of(urdf, xml)
        self.mimics = {j.attrib["name"]: m.attrib for j in xml.findall("joint") for m in j.findall("mimic")}
        self.model = pin.buildModelFromUrdf(str(urdf))
        with tempfile.TemporaryDirectory() as folder:
            for name, home in self.packages.items():
                Path(folder, name).symlink_to(home)
            self.shapes = pin.buildGeomFromUrdf(
                self.model, str(urdf), pin.GeometryType.COLLISION, package_dirs=[folder, str(urdf.parent)]
            )
        self.objects = list(self.shapes.geometryObjects)
        # Pinocchio merges the links that fixed joints connect, so its joints are the rigid bodies.
        for (i, a), (k, b) in itertools.combinations(enumerate(self.objects), 2):
            one, other = a.parentJoint, b.parentJoint
            if one != other and self.model.parents[one] != other and self.model.parents[other] != one:
                self.shapes.addCollisionPair(pin.CollisionPair(i, k))
        self.pairs: dict[frozenset[str], list[tuple[int, int, int]]] = {}
        for number, pair in enumerate(self.shapes.collisionPairs):
            links = frozenset(self.model.frames[self.objects[i].parentFrame].name for i in (pair.first, pair.second))
            self.pairs.setdefault(links, []).append((number, pair.first, pair.second))
        self.data = self.model.createData()
        self.placed = pin.GeometryData(self.shapes)

    def random_values(self, dice: random.Random) -> dict[str, float]:
        """Evenly within the limits, for each joint that mimics none."""
        values = {}
        for name, joint in list(zip(self.model.names, self.model.joints, strict=True))[1:]:
            if joint.nv == 1 and name not in self.mimics:
                low, high = self.model.lowerPositionLimit[joint.idx_q], self.model.upperPositionLimit[joint.idx_q]
                values[name] = dice.uniform(-np.pi, np.pi) if joint.nq == 2 else dice.uniform(low, high)
        return values

    def value_of(self, name: str, values: dict[str, float]) -> float:
        mimic = self.mimics.get(name)
        if mimic is None:
            return values[name]
        return float(mimic.get("multiplier", 1)) * self.value_of(mimic["joint"], values) + float(mimic.get("offset", 0))

    def collisions(self, values: dict[str, float]) -> set[frozenset[str]]:
        q = pin.neutral(self.model)
        for name, joint in list(zip(self.model.names, self.model.joints, strict=True))[1:]:
            if joint.nv == 1:
                value = self.value_of(name, values)
                q[joint.idx_q : joint.idx_q + joint.nq] = [np.cos(value), np.sin(value)] if joint.nq == 2 else [value]
        pin.computeCollisions(self.model, self.data, self.shapes, self.placed, q, False)
        results = self.placed.collisionResults
        return {links for links, pairs in self.pairs.items() if any(results[n].isCollision() for n, _, _ in pairs)}

    def explain(self, links: frozenset[str], by_diorama: bool) -> str:
        """Why the two differ on a pair of links, in the last pose."""
        pairs = self.pairs.get(links, [])
        if by_diorama and any(self.holds(a, b) or self.holds(b, a) for _, a, b in pairs):
            return INSIDE
        gaps = [pin.computeDistance(self.shapes, self.placed, n).min_distance for n, _, _ in pairs]
        # Coal gives meshes that cross a distance of 0 however deep they go, so that proves no grazing.
        return GRAZING if gaps and 0 < abs(min(gaps)) < GRAZING_METRES else UNEXPLAINED

    def holds(self, outer: int, inner: int) -> bool:
        """Whether a mesh winds round a point of another geometry."""
        mesh, other = self.objects[outer].geometry, self.objects[inner].geometry
        if not isinstance(mesh, coal.BVHModelBase):
            return False
        point = other.vertex(0) if isinstance(other, coal.BVHModelBase) else np.zeros(3)
        corners = mesh.vertices() - self.placed.oMg[outer].actInv(self.placed.oMg[inner].act(point))
        triangles = np.array([[mesh.tri_indices(t)[i] for i in range(3)] for t in range(mesh.num_tris)])
        a, b, c = (corners[triangles[:, i]] for i in range(3))
        a, b, c = (v / np.linalg.norm(v, axis=1, keepdims=True) for v in (a, b, c))
        solid_angles = 2 * np.arctan2((a * np.cross(b, c)).sum(1), 1 + (a * b + b * c + c * a).sum(1))
        return bool(abs(solid_angles.sum()) > 2 * np.pi)


def packages_of(urdf: Path, xml: ElementTree.Element) -> dict[str, Path]:
    """Each package is the nearest folder above the URDF that has its first mesh."""
    packages: dict[str, Path] = {}
    for mesh in xml.findall("link/collision/geometry/mesh"):
        if mesh.attrib["filename"].startswith("package://"):
            name, _, rest = mesh.attrib["filename"][len("package://") :].partition("/")
            homes = [home for above in urdf.parents for home in (above, above / name) if (home / rest).is_file()]
            if not homes:
                sys.exit(f"No folder above {urdf} has {rest}.")
            packages.setdefault(name, homes[0])
    return packages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urdf", type=Path)
    parser.add_argument("--poses", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    urdf = options.urdf.resolve()
    robot = Robot(urdf)
    scene = diorama.Scene("coal", clear=True, up="z")
    folder = Path(os.path.commonpath([urdf.parent, *robot.packages.values()]))
    placed = scene.add_model("robot", folder, entry=urdf.relative_to(folder).as_posix())
    names = {f"robot:{frame.name.replace('/', '.')}": frame.name for frame in robot.model.frames}

    dice = random.Random(options.seed)
    counts: Counter[str] = Counter()
    for _ in range(options.poses):
        values = robot.random_values(dice)
        placed.set_joints(values, durable=False)
        ours = {frozenset(names[node] for node in pair) for pair in scene.collisions(placed, placed)}
        theirs = robot.collisions(values)
        counts["Poses in collision, by Diorama"] += bool(ours)
        counts["Poses in collision, by Coal"] += bool(theirs)
        counts["Poses with the same pairs"] += ours == theirs
        counts["Pairs that both find"] += len(ours & theirs)
        counts["Pairs that only Coal finds"] += len(theirs - ours)
        for links in ours ^ theirs:
            reason = robot.explain(links, links in ours)
            counts[reason] += 1
            if reason == UNEXPLAINED:
                print(f"Only {'Diorama' if links in ours else 'Coal'} finds {sorted(links)} at {values}")

    print(f"{options.poses} poses of {len(robot.pairs)} pairs of links")
    print(f"Pinocchio {pin.__version__}, Coal {coal.__version__}")
    for what, count in counts.items():
        print(f"{count:8}  {what}")
    return 1 if counts[UNEXPLAINED] else 0


if __name__ == "__main__":
    sys.exit(main())
