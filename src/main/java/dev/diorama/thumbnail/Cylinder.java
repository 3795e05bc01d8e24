package dev.diorama.thumbnail;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What a model fills on a turntable. It looks the same from every azimuth, and so does a picture's frame around it. */
record Cylinder(Vector3dc center, Vector3dc unitAxis, double radius, double halfHeight) {
    /** The exact box around it under an affine matrix. */
    Aabb boundsUnder(Matrix4dc matrix) {
        Vector3d middle = matrix.transformPosition(center, new Vector3d());
        Vector3d half = new Vector3d();
        for (int k = 0; k < 3; k++) {
            Vector3d row = matrix.getRow(k, new Vector3d());
            half.setComponent(
                    k,
                    halfHeight * Math.abs(row.dot(unitAxis))
                            + radius * row.cross(unitAxis).length());
        }
        return new Aabb(Vec3.of(middle.sub(half, new Vector3d())), Vec3.of(middle.add(half)));
    }
}
