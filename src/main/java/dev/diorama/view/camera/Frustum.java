package dev.diorama.view.camera;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Vec3;

/** The planes around what a camera sees. They come from its axes, so a far eye or a thin near plane costs no digits. */
public final class Frustum {
    private Frustum() {}

    /** There is no far plane while {@code far} is infinite. */
    public static void planesOf(ViewCamera camera, Planes planes) {
        planes.clear();
        addSides(camera, Window.of(camera.lens(), camera.width(), camera.height()), planes);
        add(camera, planes, 0, 0, -1, camera.near());
        if (Double.isFinite(camera.far())) {
            add(camera, planes, 0, 0, 1, -camera.far());
        }
    }

    /** Adds the four planes through a window's edges. */
    public static void addSides(ViewCamera camera, Window window, Planes planes) {
        if (camera.isOrthographic()) {
            add(camera, planes, 1, 0, 0, window.left());
            add(camera, planes, -1, 0, 0, -window.right());
            add(camera, planes, 0, 1, 0, window.bottom());
            add(camera, planes, 0, -1, 0, -window.top());
        } else {
            // Depth is −z, so x ≥ left·depth reads x + left·z ≥ 0.
            add(camera, planes, 1, 0, window.left(), 0);
            add(camera, planes, -1, 0, -window.right(), 0);
            add(camera, planes, 0, 1, window.bottom(), 0);
            add(camera, planes, 0, -1, -window.top(), 0);
        }
    }

    /** Adds the half-space (x, y, z)·p ≥ c, given in camera space. */
    private static void add(ViewCamera camera, Planes planes, double x, double y, double z, double c) {
        Vec3 right = camera.right();
        Vec3 up = camera.up();
        Vec3 back = camera.back();
        Vec3 eye = camera.eye();
        double nx = x * right.x() + y * up.x() + z * back.x();
        double ny = x * right.y() + y * up.y() + z * back.y();
        double nz = x * right.z() + y * up.z() + z * back.z();
        planes.add(nx, ny, nz, c + nx * eye.x() + ny * eye.y() + nz * eye.z());
    }
}
