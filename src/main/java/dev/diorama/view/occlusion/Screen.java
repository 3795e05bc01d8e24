package dev.diorama.view.occlusion;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.Window;
import dev.diorama.view.cull.DepthRange;
import dev.diorama.view.list.DrawItems;
import java.util.List;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/**
 * A grid laid over a camera's picture, and where boxes fall on it. In the screen's space a point is (x, y, depth): its
 * place on the grid is (x, y) in an orthographic view, and (x, y) / depth in a perspective one. Rows count upwards.
 */
final class Screen {
    final int width;
    final int height;
    final boolean isOrthographic;

    /** The camera's near plane, or the farthest that an open one can be fitted while it cuts anything. */
    final double near;

    // What the last box covers. A box that reaches the eye's plane covers everything.
    double left;
    double right;
    double bottom;
    double top;
    double nearest;
    double farthest;

    private final double[] axes = new double[9];
    private final double[] origin;
    private final double cellsPerPixel;
    private final double pixelHeight;
    private final double[] matrix = new double[Matrices.STRIDE];
    private final double[] ownBox = new double[Boxes.STRIDE];
    private final double[] world = new double[Matrices.STRIDE];

    Screen(ViewCamera camera, int width, int height) {
        this.width = width;
        this.height = height;
        isOrthographic = camera.isOrthographic();
        near = camera.near() == ViewCamera.OPEN_NEAR ? DepthRange.LARGEST_NEAR_INSIDE : camera.near();
        Window window = Window.of(camera.lens(), camera.width(), camera.height());
        cellsPerPixel = camera.pixelRatio()
                * Math.max((double) width / camera.drawnWidth(), (double) height / camera.drawnHeight());
        pixelHeight = camera.pixelHeight();
        Vector3d x = camera.right().toJoml();
        Vector3d y = camera.up().toJoml();
        Vector3d from = camera.eye().toJoml();
        Vector3d back = camera.back().toJoml();
        if (isOrthographic) {
            from.fma(window.left(), x).fma(window.bottom(), y);
        } else {
            x.fma(window.left(), back);
            y.fma(window.bottom(), back);
        }
        x.mul(width / (window.right() - window.left()));
        y.mul(height / (window.top() - window.bottom()));
        for (int axis = 0; axis < 3; axis++) {
            axes[3 * axis] = x.get(axis);
            axes[3 * axis + 1] = y.get(axis);
            axes[3 * axis + 2] = -back.get(axis);
        }
        origin = new double[] {from.x, from.y, from.z};
    }

    /** Writes the packed matrix that applies {@code toWorld} and then goes to the screen's space. */
    void through(double[] toWorld, double[] dest) {
        Affine.relative(axes, origin, toWorld, dest);
    }

    /** What divides x and y at this depth. */
    double spread(double depth) {
        return isOrthographic ? 1 : depth;
    }

    /** Greater for what is nearer. Unlike depth, it changes evenly across the picture of a flat surface. */
    double nearness(double depth) {
        return isOrthographic ? -depth : 1 / depth;
    }

    /** Finds what a box in the world covers. */
    void measure(double[] box) {
        for (int axis = 0; axis < 3; axis++) {
            double half = (box[axis + 3] - box[axis]) / 2;
            for (int row = 0; row < 3; row++) {
                matrix[3 * axis + row] = axes[3 * axis + row] * half;
            }
        }
        double x = (box[0] + box[3]) / 2 - origin[0];
        double y = (box[1] + box[4]) / 2 - origin[1];
        double z = (box[2] + box[5]) / 2 - origin[2];
        for (int row = 0; row < 3; row++) {
            matrix[9 + row] = axes[row] * x + axes[3 + row] * y + axes[6 + row] * z;
        }
        measureCube();
    }

    /** Finds what an item's own box covers, turned as the item is. */
    void measure(SpatialIndex index, DrawItems items, int item) {
        index.copyPartBox(items.slot(item), items.partIndex(item), ownBox, 0);
        items.copyWorld(item, world);
        through(world, matrix);
        for (int axis = 0; axis < 3; axis++) {
            for (int row = 0; row < 3; row++) {
                matrix[9 + row] += matrix[3 * axis + row] * ownBox[axis];
                matrix[3 * axis + row] *= ownBox[3 + axis];
            }
        }
        measureCube();
    }

    /** Finds what the part of a polygon beyond the near plane covers. Its matrix comes from {@link #through}. */
    void measure(List<Vec3> polygon, Matrix4dc toScreen) {
        left = bottom = nearest = Double.POSITIVE_INFINITY;
        right = top = farthest = Double.NEGATIVE_INFINITY;
        Vector3d from =
                toScreen.transformPosition(polygon.get(polygon.size() - 1).toJoml());
        for (Vec3 corner : polygon) {
            Vector3d to = toScreen.transformPosition(corner.toJoml());
            if ((from.z >= near) != (to.z >= near)) {
                include(from.lerp(to, (near - from.z) / (to.z - from.z)));
            }
            if (to.z >= near) {
                include(to);
            }
            from = to;
        }
    }

    private void include(Vector3d point) {
        left = Math.min(left, point.x / spread(point.z));
        right = Math.max(right, point.x / spread(point.z));
        bottom = Math.min(bottom, point.y / spread(point.z));
        top = Math.max(top, point.y / spread(point.z));
        nearest = Math.min(nearest, point.z);
        farthest = Math.max(farthest, point.z);
    }

    /** Measures the cube from −1 to 1 under {@link #matrix}. */
    private void measureCube() {
        double[] m = matrix;
        double reach = Math.abs(m[2]) + Math.abs(m[5]) + Math.abs(m[8]);
        nearest = m[11] - reach;
        farthest = m[11] + reach;
        if (!isOrthographic && !(nearest > 0)) {
            left = bottom = Double.NEGATIVE_INFINITY;
            right = top = Double.POSITIVE_INFINITY;
            return;
        }
        left = bottom = Double.POSITIVE_INFINITY;
        right = top = Double.NEGATIVE_INFINITY;
        for (int corner = 0; corner < 8; corner++) {
            int a = (corner & 1) * 2 - 1;
            int b = (corner & 2) - 1;
            int c = (corner >> 1 & 2) - 1;
            double share = 1 / spread(m[11] + a * m[2] + b * m[5] + c * m[8]);
            double x = (m[9] + a * m[0] + b * m[3] + c * m[6]) * share;
            double y = (m[10] + a * m[1] + b * m[4] + c * m[7]) * share;
            left = Math.min(left, x);
            right = Math.max(right, x);
            bottom = Math.min(bottom, y);
            top = Math.max(top, y);
        }
    }

    void widen(double margin) {
        left -= margin;
        right += margin;
        bottom -= margin;
        top += margin;
    }

    /** Allows for points or lines of this many pixels: they are wider than their box, and are drawn nearer (see quads.vert). */
    void allowForStroke(double pixels) {
        if (pixels > 0) {
            widen((pixels / 2 + 1) * cellsPerPixel);
            nearest -= (pixels + 2) * pixelHeight * Math.abs(spread(nearest));
        }
    }

    /** How much of the grid the last box's rectangle covers. */
    double area() {
        return Math.max(0, Math.min(right, width) - Math.max(left, 0))
                * Math.max(0, Math.min(top, height) - Math.max(bottom, 0));
    }

    /** Adds the half-space of the world where column ({@code row} 0) or row (1) times {@code sign} is at least that of {@code at}. */
    void addSide(Planes planes, int row, int sign, double at) {
        double slope = isOrthographic ? 0 : at;
        add(
                planes,
                sign * (axes[row] - slope * axes[2]),
                sign * (axes[3 + row] - slope * axes[5]),
                sign * (axes[6 + row] - slope * axes[8]),
                isOrthographic ? sign * at : 0);
    }

    /** Adds the half-space of the world beyond a depth. */
    void addBeyond(Planes planes, double depth) {
        add(planes, axes[2], axes[5], axes[8], depth);
    }

    private void add(Planes planes, double x, double y, double z, double offset) {
        planes.add(x, y, z, offset + x * origin[0] + y * origin[1] + z * origin[2]);
    }
}
