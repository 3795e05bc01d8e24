package dev.diorama.geometry.shape;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import java.util.ArrayList;
import java.util.List;

/**
 * Unit meshes turned about the up axis. Each has radius 1 and height 1, so that stretching gives exact bounds. What is
 * to be round after the stretch is an ellipse here, with normals to match.
 */
final class RoundShapes {
    /** The radius of an arrow's shaft, when that of its head is 1. */
    static final double ARROW_SHAFT = 0.4;

    // Multiples of four, which put vertices on the extremes.
    private static final int SEGMENTS = 32;
    private static final int TUBE_SEGMENTS = 16;

    /** A circle of the outline, with its normal's outward and upward parts and its row in the image. */
    private record Ring(double radius, double y, double outward, double upward, double v) {}

    private RoundShapes() {}

    /** Each end takes the share {@code cap} of the height; a half makes a sphere. */
    static Mesh capsule(UpAxis up, double cap) {
        int steps = SEGMENTS / 4;
        double shaft = 1 - 2 * cap;
        double outline = Math.PI * cap + shaft;
        List<Ring> rings = new ArrayList<>();
        for (int end = 0; end < 2; end++) {
            for (int step = end == 1 && shaft == 0 ? 1 : 0; step <= steps; step++) {
                double turns = (end * steps + step) / (double) SEGMENTS;
                double y = end == 0 ? 0.5 - cap * (1 - cos(turns)) : cap * (1 + cos(turns)) - 0.5;
                double v = (2 * Math.PI * turns * cap + end * shaft) / outline;
                rings.add(new Ring(sin(turns), y, sin(turns) * cap, cos(turns), v));
            }
        }
        Surface surface = new Surface(up);
        revolve(surface, rings);
        return surface.toMesh();
    }

    static Mesh cylinder(UpAxis up) {
        Surface surface = new Surface(up);
        disc(surface, 1, 0.5);
        revolve(surface, List.of(new Ring(1, 0.5, 1, 0, 0), new Ring(1, -0.5, 1, 0, 1)));
        disc(surface, 1, -0.5);
        return surface.toMesh();
    }

    static Mesh cone(UpAxis up) {
        Surface surface = new Surface(up);
        tip(surface, 1);
        disc(surface, 1, -0.5);
        return surface.toMesh();
    }

    /** {@code tube} is the tube's radius as a share of the outer radius. */
    static Mesh torus(UpAxis up, double tube) {
        List<Ring> rings = new ArrayList<>();
        for (int step = 0; step <= TUBE_SEGMENTS; step++) {
            // From the inside over the top, which hides the image's seam in the hole.
            double turns = step / (double) TUBE_SEGMENTS;
            rings.add(new Ring(1 - tube * (1 + cos(turns)), sin(turns) / 2, -cos(turns), 2 * tube * sin(turns), turns));
        }
        Surface surface = new Surface(up);
        revolve(surface, rings);
        return surface.toMesh();
    }

    /** {@code head} is the head's share of the length. */
    static Mesh arrow(UpAxis up, double head) {
        double neck = 0.5 - head;
        Surface surface = new Surface(up);
        tip(surface, head);
        revolve(surface, List.of(new Ring(1, neck, 0, -1, head), new Ring(ARROW_SHAFT, neck, 0, -1, head)));
        revolve(surface, List.of(new Ring(ARROW_SHAFT, neck, 1, 0, head), new Ring(ARROW_SHAFT, -0.5, 1, 0, 1)));
        disc(surface, ARROW_SHAFT, -0.5);
        return surface.toMesh();
    }

    /** A cone's side. Single triangles from the apex to the base would shade as facets, so it has rings between. */
    private static void tip(Surface surface, double height) {
        List<Ring> rings = new ArrayList<>();
        for (double radius : new double[] {0, 0.0625, 0.25, 0.5, 1}) {
            rings.add(new Ring(radius, 0.5 - radius * height, height, 1, radius * height));
        }
        revolve(surface, rings);
    }

    /** Joins rings that run down the outside. The image's seam is at the back. */
    private static void revolve(Surface surface, List<Ring> rings) {
        int[] above = ringVertices(surface, rings.get(0));
        for (int row = 1; row < rings.size(); row++) {
            int[] below = ringVertices(surface, rings.get(row));
            boolean fromPole = rings.get(row - 1).radius() == 0;
            boolean toPole = rings.get(row).radius() == 0;
            for (int i = 0; i < SEGMENTS; i++) {
                if (!toPole) {
                    surface.triangle(above[i], below[i], below[i + 1]);
                }
                if (!fromPole) {
                    surface.triangle(above[i], below[toPole ? i : i + 1], above[i + 1]);
                }
            }
            above = below;
        }
    }

    /** A pole has one vertex for each segment, at that segment's middle. */
    private static int[] ringVertices(Surface surface, Ring ring) {
        boolean pole = ring.radius() == 0;
        int[] vertices = new int[pole ? SEGMENTS : SEGMENTS + 1];
        for (int i = 0; i < vertices.length; i++) {
            double u = (pole ? i + 0.5 : i) / SEGMENTS;
            vertices[i] = surface.vertex(
                    new Vec3(-sin(u) * ring.radius(), ring.y(), -cos(u) * ring.radius()),
                    new Vec3(-sin(u) * ring.outward(), ring.upward(), -cos(u) * ring.outward()),
                    u,
                    ring.v());
        }
        return vertices;
    }

    /** An end that faces away from the origin, with the image laid flat on it. */
    private static void disc(Surface surface, double radius, double y) {
        double facing = Math.signum(y);
        Vec3 normal = new Vec3(0, facing, 0);
        int center = surface.vertex(new Vec3(0, y, 0), normal, 0.5, 0.5);
        for (int i = 0; i < SEGMENTS; i++) {
            double right = cos(i / (double) SEGMENTS);
            double top = sin(i / (double) SEGMENTS);
            int vertex = surface.vertex(
                    new Vec3(right * radius, y, -facing * top * radius), normal, (1 + right) / 2, (1 - top) / 2);
            surface.triangle(center, vertex, center + 1 + (i + 1) % SEGMENTS);
        }
    }

    /** The sine of so many whole turns. Folding into the first quarter makes it exact there, and seams close. */
    private static double sin(double turns) {
        double withinHalf = turns % 0.5;
        double value = StrictMath.sin(2 * Math.PI * Math.min(withinHalf, 0.5 - withinHalf));
        return turns % 1 < 0.5 ? value : -value;
    }

    private static double cos(double turns) {
        return sin(turns + 0.25);
    }
}
