package dev.diorama.view.occlusion;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Cell;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The space that a cell takes up: a box in its node's axes. */
final class CellBox {
    /** Of the box's girth. What lies against a room's side is seen from that room. */
    private static final double SLACK = 1e-4;

    private final Matrix4d toCell;
    private final double[] box;

    private CellBox(Matrix4d toCell, double[] box) {
        this.toCell = toCell;
        this.box = box;
    }

    /** Null if the node is no room: it is no cell, or is not drawn as it stands, or holds nothing. */
    static @Nullable CellBox of(SpatialIndex index, int node) {
        Cell cell = index.components(node).get(Cell.TYPE);
        if (cell == null || index.isHidden(node) || index.isWithinBillboard(node)) {
            return null;
        }
        Matrix4d toCell = index.worldMatrix(node).invertAffine();
        if (!toCell.isFinite()) {
            return null;
        }
        double[] box = cell.box() != null
                ? Boxes.of(cell.box().min(), cell.box().max())
                : OwnBounds.around(index, node, toCell);
        return Boxes.isEmpty(box, 0) ? null : new CellBox(toCell, box);
    }

    /** Writes a box in the world that holds all that is meant to be in the cell, at little cost. */
    static void roughly(SpatialIndex index, int node, double[] world, double[] dest) {
        Aabb given = requireNonNull(index.components(node).get(Cell.TYPE)).box();
        if (given == null) {
            index.subtreeBox(node, dest, 0);
        } else {
            index.world(node, world, 0);
            Boxes.storeCentered(given, dest, 0);
            Boxes.transform(dest, 0, world, 0, dest, 0);
        }
    }

    /** Adds the six half-spaces of the world that meet in the box. */
    void addSides(Planes planes) {
        double slack = SLACK * Boxes.girth(box, 0);
        for (int axis = 0; axis < 3; axis++) {
            double x = toCell.get(0, axis);
            double y = toCell.get(1, axis);
            double z = toCell.get(2, axis);
            double shift = toCell.get(3, axis);
            planes.add(x, y, z, box[axis] - slack - shift);
            planes.add(-x, -y, -z, shift - box[3 + axis] - slack);
        }
    }
}
