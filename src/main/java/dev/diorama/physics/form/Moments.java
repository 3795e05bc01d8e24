package dev.diorama.physics.form;

import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * How a solid of even density is spread out.
 *
 * @param spread the mean of r·rᵀ over the solid, with r measured from its centre
 */
record Moments(double volume, Vector3dc center, Matrix3dc spread) {
    private static final int JACOBI_SWEEPS = 16;

    static Moments centered(double volume, double x, double y, double z) {
        return new Moments(volume, new Vector3d(), new Matrix3d().scaling(x, y, z));
    }

    /** Of what a closed surface encloses, whichever way it faces. It is a sum over the tetrahedra between one corner and each triangle. */
    static Moments enclosedBy(double[] corners) {
        Vector3d origin = new Vector3d(corners);
        Vector3d[] edges = {new Vector3d(), new Vector3d(), new Vector3d()};
        Vector3d sum = new Vector3d();
        Vector3d first = new Vector3d();
        Matrix3d second = new Matrix3d().zero();
        double volume = 0;
        for (int at = 0; at < corners.length; at += 9) {
            for (int i = 0; i < 3; i++) {
                edges[i].set(corners[at + 3 * i], corners[at + 3 * i + 1], corners[at + 3 * i + 2])
                        .sub(origin);
            }
            double signed = edges[0].cross(edges[1], sum).dot(edges[2]) / 6;
            sum.set(edges[0]).add(edges[1]).add(edges[2]);
            volume += signed;
            first.fma(signed / 4, sum);
            addSquare(second, sum, signed / 20);
            for (Vector3d edge : edges) {
                addSquare(second, edge, signed / 20);
            }
        }
        if (volume == 0) {
            return new Moments(0, origin, new Matrix3d().zero());
        }
        addSquare(second.scale(1 / volume), first.div(volume), -1);
        return new Moments(Math.abs(volume), first.add(origin), second);
    }

    /** Where solids overlap, both count. */
    static Moments sum(List<Moments> all) {
        double volume = all.stream().mapToDouble(Moments::volume).sum();
        Vector3dc origin = all.get(0).center;
        Vector3d center = new Vector3d();
        all.forEach(one -> center.fma(one.volume / volume, one.center.sub(origin, new Vector3d())));
        center.add(origin);
        Matrix3d spread = new Matrix3d().zero();
        for (Moments one : all) {
            spread.add(new Matrix3d(one.spread).scale(one.volume / volume));
            addSquare(spread, one.center.sub(center, new Vector3d()), one.volume / volume);
        }
        return new Moments(volume, center, spread);
    }

    private static void addSquare(Matrix3d sum, Vector3dc vector, double weight) {
        for (int column = 0; column < 3; column++) {
            for (int row = 0; row < 3; row++) {
                sum.set(column, row, sum.get(column, row) + weight * vector.get(column) * vector.get(row));
            }
        }
    }

    Moments under(Matrix4dc matrix) {
        Matrix3d axes = matrix.get3x3(new Matrix3d());
        return new Moments(
                volume * Math.abs(axes.determinant()),
                matrix.transformPosition(center, new Vector3d()),
                new Matrix3d(axes).mul(spread).mul(axes.transpose()));
    }

    /** The moments of inertia of one kilogram, about the axes of a rotation. */
    Vector3d inertiaAbout(Quaterniondc axes) {
        Matrix3d turned = spreadAlong(axes);
        return new Vector3d(turned.m11 + turned.m22, turned.m00 + turned.m22, turned.m00 + turned.m11);
    }

    /** By Jacobi's method: each turn about one axis clears the product of the other two. */
    Quaterniond principalAxes() {
        Quaterniond axes = new Quaterniond();
        for (int turn = 0; turn < 3 * JACOBI_SWEEPS; turn++) {
            Matrix3d turned = spreadAlong(axes);
            int p = (turn + 1) % 3;
            int q = (turn + 2) % 3;
            if (Math.abs(turned.get(p, q)) > 1e-12 * (turned.get(p, p) + turned.get(q, q))) {
                double angle = Math.atan(2 * turned.get(p, q) / (turned.get(p, p) - turned.get(q, q))) / 2;
                axes.mul(Frame.turnedBy(new Vector3d().setComponent(turn % 3, angle)))
                        .normalize();
            }
        }
        return axes;
    }

    private Matrix3d spreadAlong(Quaterniondc axes) {
        Matrix3d rotation = new Matrix3d().set(axes);
        return rotation.transpose(new Matrix3d()).mul(spread).mul(rotation);
    }
}
