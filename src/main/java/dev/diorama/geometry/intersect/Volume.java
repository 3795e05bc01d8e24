package dev.diorama.geometry.intersect;

import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** A bounding volume in the world. Each is symmetric about its centre, so one number tests it against a plane. */
public sealed interface Volume {
    /** Which volume goes around a mesh. */
    enum Kind {
        BOX,
        SPHERE,
        OBB
    }

    Vec3 center();

    /** The largest n·(x − centre) of any point x in the volume. */
    double reachAlong(double nx, double ny, double nz);

    /** Grows a packed box to hold the volume. */
    default void includeIn(double[] box, int at) {
        Vec3 center = center();
        double x = reachAlong(1, 0, 0);
        double y = reachAlong(0, 1, 0);
        double z = reachAlong(0, 0, 1);
        Boxes.includePoint(box, at, center.x() - x, center.y() - y, center.z() - z);
        Boxes.includePoint(box, at, center.x() + x, center.y() + y, center.z() + z);
    }

    /** Along the world's axes. */
    record Box(Vec3 center, Vec3 halfSize) implements Volume {
        @Override
        public double reachAlong(double nx, double ny, double nz) {
            return Math.abs(nx) * halfSize.x() + Math.abs(ny) * halfSize.y() + Math.abs(nz) * halfSize.z();
        }
    }

    /** A ball. */
    record Sphere(Vec3 center, double radius) implements Volume {
        @Override
        public double reachAlong(double nx, double ny, double nz) {
            return radius * Math.sqrt(nx * nx + ny * ny + nz * nz);
        }
    }

    /** By the vectors from its centre to three of its faces. Under shear they are not square to each other. */
    record Oriented(Vec3 center, List<Vec3> halfAxes) implements Volume {
        /** A centred box (see {@link Boxes#storeCentered}) under a matrix. */
        public static Oriented of(double[] centered, int at, Matrix4dc matrix) {
            return new Oriented(
                    Vec3.of(matrix.transformPosition(new Vector3d(centered[at], centered[at + 1], centered[at + 2]))),
                    IntStream.range(0, 3)
                            .mapToObj(axis -> Vec3.of(
                                    matrix.getColumn(axis, new Vector3d()).mul(centered[at + 3 + axis])))
                            .toList());
        }

        @Override
        public double reachAlong(double nx, double ny, double nz) {
            double reach = 0;
            for (Vec3 axis : halfAxes) {
                reach += Math.abs(nx * axis.x() + ny * axis.y() + nz * axis.z());
            }
            return reach;
        }
    }

    /** The volume of a kind around a mesh under a matrix. {@code centered} holds the mesh's own box, as it is posed. */
    static Volume around(Kind kind, SizedMesh geometry, double[] centered, int at, Matrix4dc world) {
        Oriented box = Oriented.of(centered, at, world);
        if (kind == Kind.OBB) {
            return box;
        }
        if (kind == Kind.BOX) {
            return new Box(
                    box.center(), new Vec3(box.reachAlong(1, 0, 0), box.reachAlong(0, 1, 0), box.reachAlong(0, 0, 1)));
        }
        Mesh mesh = geometry.mesh();
        double[] matrix = Matrices.pack(world);
        if (!mesh.has(Attribute.RIG) && !mesh.has(Attribute.SIZES)) {
            geometry.stretch(matrix, 0, matrix, 0);
            return new Sphere(box.center(), mesh.radius() * Affine.largestStretch(matrix));
        }
        return new Sphere(
                box.center(),
                Vector3d.length(centered[at + 3], centered[at + 4], centered[at + 5]) * Affine.largestStretch(matrix));
    }
}
