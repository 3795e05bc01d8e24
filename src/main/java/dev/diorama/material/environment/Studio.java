package dev.diorama.material.environment;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The built-in surroundings: a photographer's room with soft lamps. It is grey, so that it tints nothing. A model's
 * front faces +Z, and the default camera stands to the right of that.
 */
final class Studio implements Radiance {
    /** A rectangle that faces the middle of the room; its half sizes are tangents of angles. */
    private record Panel(Vector3d center, Vector3d right, Vector3d up, double radiance) {
        static Panel at(double x, double y, double z, double halfWidth, double halfHeight, double radiance) {
            Vector3d center = new Vector3d(x, y, z).normalize();
            Vector3d right = new Vector3d(center.z, 0, -center.x).normalize();
            Vector3d up = center.cross(right, new Vector3d());
            return new Panel(center, right.div(halfWidth), up.div(halfHeight), radiance);
        }

        /** From 0 beside the panel to 1 within it. */
        double covers(Vector3dc direction) {
            double ahead = direction.dot(center);
            if (ahead < 0.5) {
                return 0;
            }
            return smooth(1.08, 0.92, Math.abs(direction.dot(right)) / ahead)
                    * smooth(1.08, 0.92, Math.abs(direction.dot(up)) / ahead);
        }
    }

    private static final List<Panel> PANELS = List.of(
            // The key, from where the default light comes, and a lamp overhead.
            Panel.at(-0.3, 0.75, 0.65, 0.3, 0.22, 5),
            Panel.at(0.15, 1, -0.25, 0.35, 0.2, 3),
            // A fill on the right, a window on the left, and two strips behind that draw outlines.
            Panel.at(1, 0.25, 0.35, 0.14, 0.3, 2.6),
            Panel.at(-1, 0.15, 0.45, 0.2, 0.25, 3),
            Panel.at(0.6, 0.3, -0.9, 0.1, 0.4, 4.5),
            Panel.at(-0.9, 0.3, -0.6, 0.1, 0.4, 4.5),
            // Dark flags, which give metal its contrast.
            Panel.at(0.45, 0.1, 1, 0.09, 0.35, 0.15),
            Panel.at(-0.1, 0.05, -1, 0.2, 0.25, 0.2),
            Panel.at(1, 0.05, -0.25, 0.1, 0.3, 0.15));

    @Override
    public void from(Vector3dc direction, Vector3d dest) {
        double height = direction.y();
        double floor = 0.22 + 0.3 * smooth(-0.15, -0.8, height);
        double wall = 0.75 - 0.35 * smooth(0, 0.8, height);
        double radiance = floor + (wall - floor) * smooth(-0.2, -0.05, height);
        for (Panel panel : PANELS) {
            radiance += (panel.radiance() - radiance) * panel.covers(direction);
        }
        dest.set(radiance);
    }

    /** Rises from 0 to 1 as {@code value} goes from one edge to the other. */
    private static double smooth(double from, double to, double value) {
        double share = Math.max(0, Math.min(1, (value - from) / (to - from)));
        return share * share * (3 - 2 * share);
    }
}
