package dev.diorama.geometry.convex;

import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshBvh;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The convex sets that solids are built from, each in a space of its own. The round ones turn about Y. */
public final class Cores {
    private Cores() {}

    /** What lies between two discs: a cylinder, a cone, or with no radius a segment or a point. */
    public record Frustum(double bottom, double bottomRadius, double top, double topRadius) implements Convex {
        @Override
        public void support(Vector3dc direction, Vector3d dest) {
            double outward = Math.hypot(direction.x(), direction.z());
            boolean isTop = top * direction.y() + topRadius * outward > bottom * direction.y() + bottomRadius * outward;
            double share = outward == 0 ? 0 : (isTop ? topRadius : bottomRadius) / outward;
            dest.set(direction.x() * share, isTop ? top : bottom, direction.z() * share);
        }
    }

    /** The hull of an arc of a circle, of a quarter turn at most. Halved often enough, it is the arc. */
    public record Arc(double radius, double from, double to) implements Convex {
        /** The hull of an arc this short is within a ten-millionth of the radius of it. */
        private static final double FINEST = 8e-4;

        public static List<Convex> circle(double radius) {
            return IntStream.range(-2, 2)
                    .<Convex>mapToObj(i -> new Arc(radius, i * Math.PI / 2, (i + 1) * Math.PI / 2))
                    .toList();
        }

        @Override
        public void support(Vector3dc direction, Vector3d dest) {
            double middle = (from + to) / 2;
            double aside = Math.IEEEremainder(Math.atan2(direction.z(), direction.x()) - middle, 2 * Math.PI);
            double angle = Math.max(from, Math.min(to, middle + aside));
            dest.set(radius * Math.cos(angle), 0, radius * Math.sin(angle));
        }

        @Override
        public double excess() {
            return to - from <= FINEST ? 0 : radius * (1 - Math.cos((to - from) / 2));
        }

        @Override
        public List<Convex> split() {
            return List.of(new Arc(radius, from, (from + to) / 2), new Arc(radius, (from + to) / 2, to));
        }
    }

    /** A packed box. */
    public static Convex box(double[] box) {
        return (direction, dest) -> corner(box, direction, dest);
    }

    /** A mesh's surface, bounded by the boxes of its tree. */
    public static Convex surface(MeshBvh mesh) {
        return new Branch(mesh, Bvh.ROOT);
    }

    private static void corner(double[] box, Vector3dc direction, Vector3d dest) {
        dest.set(box[direction.x() > 0 ? 3 : 0], box[direction.y() > 0 ? 4 : 1], box[direction.z() > 0 ? 5 : 2]);
    }

    private static final class Branch implements Convex {
        private static final double[] IN_PLACE = Affine.translation(Vec3.ZERO);

        private final MeshBvh mesh;
        private final int branch;
        private final double[] box = new double[Boxes.STRIDE];

        Branch(MeshBvh mesh, int branch) {
            this.mesh = mesh;
            this.branch = branch;
            mesh.branches.box(branch, box);
        }

        @Override
        public void support(Vector3dc direction, Vector3d dest) {
            corner(box, direction, dest);
        }

        @Override
        public double excess() {
            return Boxes.girth(box, 0);
        }

        @Override
        public List<Convex> split() {
            Bvh tree = mesh.branches;
            int first = tree.first(branch);
            if (!tree.isLeaf(branch)) {
                return List.of(new Branch(mesh, first), new Branch(mesh, first + 1));
            }
            return IntStream.range(first, tree.end(branch))
                    .mapToObj(i -> triangle(tree.item(i)))
                    .toList();
        }

        private Convex triangle(int item) {
            double[] p = new double[9];
            mesh.corners(item, IN_PLACE, p);
            return (direction, dest) -> {
                int farthest = 0;
                for (int at = 3; at < p.length; at += 3) {
                    if (direction.dot(p[at] - p[farthest], p[at + 1] - p[farthest + 1], p[at + 2] - p[farthest + 2])
                            > 0) {
                        farthest = at;
                    }
                }
                dest.set(p[farthest], p[farthest + 1], p[farthest + 2]);
            };
        }
    }
}
