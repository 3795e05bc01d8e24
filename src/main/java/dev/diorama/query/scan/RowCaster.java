package dev.diorama.query.scan;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.intersect.FanCaster;
import dev.diorama.geometry.intersect.MeshCaster;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Ray;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.optics.RayGrid;
import dev.diorama.guard.Deadline;
import dev.diorama.query.Body;
import dev.diorama.query.Rays;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * Casts some rows of a {@link Sweep}. It goes body by body, with only the rays that point at each: so a body is readied
 * once, and no tree over the bodies is needed. One serves one thread.
 */
final class RowCaster implements MeshCaster.Sink {
    private final int columns;
    private final double[] ranges;
    private final @Nullable Body[] met;
    private final RayGrid grid;
    private final Deadline deadline;
    private final double[] toWorld;
    private final double[] fromWorld;
    private final double[] origin;
    private final double[] originAsBox;

    /** More than 0, since a return at 0 could not be told from none. */
    private final double near;

    private final FanCaster fan = new FanCaster();
    private final int[] inFan = new int[FanCaster.MOST_RAYS];
    private final Slabs slabs = new Slabs();
    private final double[] direction = new double[3];
    private final double[] inWorld = new double[Boxes.STRIDE];
    private final double[] box = new double[Boxes.STRIDE];

    // For points, lines and flattened meshes.
    private final Ray ray = new Ray();
    private final MeshCaster caster = new MeshCaster(ray, this);
    private final double[] aim = new double[6];
    private double found;

    // Of the body whose turn it is.
    private boolean placed;
    private boolean isReached;
    private boolean fans;

    RowCaster(Sweep sweep, RayGrid grid, Deadline deadline) {
        this.grid = grid;
        this.deadline = deadline;
        columns = sweep.lidar.columns();
        ranges = sweep.ranges;
        met = sweep.met;
        toWorld = Matrices.pack(sweep.pose);
        fromWorld =
                Matrices.pack(new Matrix4d(sweep.pose).setTranslation(0, 0, 0).transpose());
        origin = Arrays.copyOfRange(toWorld, 9, Matrices.STRIDE);
        originAsBox = new double[] {origin[0], origin[1], origin[2], origin[0], origin[1], origin[2]};
        near = Math.max(sweep.lidar.minRange(), Float.MIN_NORMAL);
    }

    /** The box of the body in that {@code place} starts {@code at}. */
    void castAt(List<Body> bodies, int place, double[] boxes, int at) {
        castAt(bodies, place, null, boxes, at);
    }

    /** A tile is loaded only if some ray still gets as far as its box. */
    void castAtTiles(List<Body> bodies, int place) {
        bodies.get(place)
                .search(
                        deadline,
                        this::distanceIfReached,
                        distance -> distance >= 0,
                        piece -> castAt(bodies, place, piece, piece.box, 0));
    }

    /** {@code piece} is null unless the body is tiled. */
    private void castAt(List<Body> bodies, int place, @Nullable Body piece, double[] boxes, int at) {
        double closest = turnTo(boxes, at);
        placed = false;
        grid.forEachInto(box, (row, column) -> cast(bodies, place, piece, closest, row, column));
        if (placed && fans) {
            castFan(bodies.get(place), requireNonNullElse(piece, bodies.get(place)));
        }
    }

    /** Makes a box the current one, and returns a distance that nothing in it is nearer than. */
    private double turnTo(double[] boxes, int at) {
        deadline.step();
        Boxes.copy(boxes, at, inWorld, 0);
        double margin = Rays.DEFAULT_TOLERANCE + Boxes.slack(inWorld);
        toLidar(inWorld, margin, box);
        return Math.sqrt(Boxes.squaredGap(originAsBox, 0, inWorld, 0)) - 2 * margin;
    }

    /** −1 if no ray reaches the box. */
    private double distanceIfReached(double[] around) {
        double closest = turnTo(around, 0);
        isReached = false;
        grid.forEachInto(box, (row, column) -> {
            int at = row * columns + column;
            if (!isReached && ranges[at] >= closest) {
                aimInWorld(row, column);
                isReached = entersBox(ranges[at]);
            }
        });
        return isReached ? Math.max(0, closest) : -1;
    }

    private boolean entersBox(double far) {
        slabs.aim(origin[0], origin[1], origin[2], direction[0], direction[1], direction[2], Rays.DEFAULT_TOLERANCE);
        return !Double.isNaN(slabs.entry(inWorld, 0, near, far));
    }

    private void toLidar(double[] world, double margin, double[] dest) {
        for (int axis = 0; axis < 3; axis++) {
            dest[axis] = (world[axis] + world[axis + 3]) / 2 - origin[axis];
            dest[axis + 3] = (world[axis + 3] - world[axis]) / 2 + margin;
        }
        Boxes.transform(dest, 0, fromWorld, 0, dest, 0);
    }

    private void cast(List<Body> bodies, int place, @Nullable Body piece, double closest, int row, int column) {
        deadline.step();
        int at = row * columns + column;
        if (ranges[at] < closest) {
            return;
        }
        aimInWorld(row, column);
        // No tree is built for a mesh whose box no ray meets.
        if (!placed && !entersBox(ranges[at])) {
            return;
        }
        Body body = bodies.get(place);
        Body geometry = piece != null ? piece : body;
        if (!placed) {
            placed = true;
            fans = geometry.tree().primitive == Primitive.TRIANGLES
                    && fan.place(geometry.tree(), geometry.matrix, origin);
        }
        if (!fans) {
            keepIfNearest(at, body, castAlone(geometry, ranges[at]));
            return;
        }
        int number = fan.add(direction, ranges[at]);
        inFan[number] = at;
        if (number + 1 == inFan.length) {
            castFan(body, geometry);
        }
    }

    private void castFan(Body body, Body geometry) {
        int count = fan.cast(geometry.tree(), near, deadline);
        for (int number = 0; number < count; number++) {
            keepIfNearest(inFan[number], body, fan.distance(number));
        }
    }

    private void keepIfNearest(int at, Body body, double distance) {
        Body rival = met[at];
        // Of two nodes at one distance the first by id counts, as for any ray.
        if (distance < ranges[at]
                || (distance == ranges[at] && (rival == null || body.node.compareTo(rival.node) < 0))) {
            ranges[at] = distance;
            met[at] = body;
        }
    }

    private void aimInWorld(int row, int column) {
        grid.direction(row, column, direction);
        double x = direction[0];
        double y = direction[1];
        double z = direction[2];
        for (int axis = 0; axis < 3; axis++) {
            direction[axis] = toWorld[axis] * x + toWorld[3 + axis] * y + toWorld[6 + axis] * z;
        }
    }

    private double castAlone(Body body, double far) {
        System.arraycopy(origin, 0, aim, 0, 3);
        System.arraycopy(direction, 0, aim, 3, 3);
        ray.aim(aim, 0, far);
        ray.limit(near, far);
        found = Double.POSITIVE_INFINITY;
        caster.cast(body.tree(), body.matrix, MeshCaster.Faces.BOTH, Rays.DEFAULT_TOLERANCE);
        return found;
    }

    @Override
    public double far() {
        return Math.min(found, ray.far());
    }

    @Override
    public void face(int triangle, double distance, boolean front) {
        found = distance;
    }

    @Override
    public void near(int item, double distance, int corner, double share) {
        found = distance;
    }
}
