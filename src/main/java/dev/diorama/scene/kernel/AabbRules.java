package dev.diorama.scene.kernel;

import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Limits;
import dev.diorama.scene.component.Part;
import java.util.List;
import org.joml.Matrix4dc;

/** The nodes whose box is not simply that around their own geometry and their children's boxes. */
public final class AabbRules {
    private AabbRules() {}

    /** The box around the spheres of a node's parts, so that it is the spheres that decide what is culled. */
    public static void aroundSpheres(List<Part> parts, double[] partBoxes, Matrix4dc world, double[] box, int at) {
        Boxes.clear(box, at);
        for (int part = 0; part < parts.size(); part++) {
            Volume.around(Volume.Kind.SPHERE, parts.get(part).geometry(), partBoxes, part * Boxes.STRIDE, world)
                    .includeIn(box, at);
        }
    }

    /** Widens a billboard's finished box, so that it has room to turn any way. */
    public static void widenForTurning(double[] world, int worldAt, double[] box, int at) {
        if (Boxes.isEmpty(box, at)) {
            return;
        }
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double origin = world[worldAt + 9 + axis];
            double farthest = Math.max(origin - box[at + axis], box[at + 3 + axis] - origin);
            squared += farthest * farthest;
        }
        // Nested billboards grow by √3 a level, which must not end in infinity.
        double radius = Math.min(Math.sqrt(squared), Limits.LARGEST_NUMBER * Limits.LARGEST_NUMBER);
        for (int axis = 0; axis < 3; axis++) {
            box[at + axis] = world[worldAt + 9 + axis] - radius;
            box[at + 3 + axis] = world[worldAt + 9 + axis] + radius;
        }
    }
}
