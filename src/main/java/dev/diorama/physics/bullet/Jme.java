package dev.diorama.physics.bullet;

import com.jme3.math.Matrix3f;
import com.jme3.math.Vector3f;
import com.simsilica.mathd.Vec3d;
import org.joml.Matrix3d;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Converts between JOML's types and those of Bullet's binding, which come from jMonkeyEngine. */
public final class Jme {
    private Jme() {}

    public static Vec3d doubles(Vector3dc vector) {
        return new Vec3d(vector.x(), vector.y(), vector.z());
    }

    public static Vector3f floats(Vector3dc vector) {
        return new Vector3f((float) vector.x(), (float) vector.y(), (float) vector.z());
    }

    public static Matrix3f floats(Quaterniondc rotation) {
        Matrix3d axes = new Matrix3d().set(rotation);
        Matrix3f matrix = new Matrix3f();
        for (int column = 0; column < 3; column++) {
            for (int row = 0; row < 3; row++) {
                matrix.set(row, column, (float) axes.get(column, row));
            }
        }
        return matrix;
    }

    public static Vector3d joml(Vec3d vector) {
        return new Vector3d(vector.x, vector.y, vector.z);
    }
}
