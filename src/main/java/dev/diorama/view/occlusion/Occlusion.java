package dev.diorama.view.occlusion;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.material.Material;
import dev.diorama.scene.Branches;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Part;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.BitSet;
import java.util.List;

/**
 * Drops the items that opaque surfaces hide. It walks the bounds hierarchy from near to far, passes over each box that
 * is hidden by then, and draws the large opaque items that it meets into a depth pyramid. One serves one thread at a time.
 */
public final class Occlusion {
    private static final int MOST_CELLS_A_SIDE = 192;

    /** The least that an occluder's rectangle covers, in cells. */
    private static final double LEAST_AREA = 24;

    private static final int MOST_TRIANGLES_OF_A_MESH = 4096;
    private static final int MOST_TRIANGLES = 20_000;
    private static final int MOST_OVERDRAW = 16;

    /** How much farther than an occluder a box must be, so that a depth buffer cannot take it for the nearer. */
    private static final double DEPTH_SLACK = 1e-3;

    /** In cells, for the GPU's rounding of what is tested. */
    private static final double EDGE_SLACK = 1.0 / 32;

    private final Planes frustum = new Planes();
    private final Planes clip = new Planes();
    private final BitSet listed = new BitSet();
    private final BitSet reached = new BitSet();
    private final BitSet kept = new BitSet();

    /** Boxes that may hold an occluder: the depth above, and below it one of the {@link Branches}. */
    private final LongHeapPriorityQueue large = new LongHeapPriorityQueue();

    /** The other boxes, which wait until all occluders are drawn. */
    private final IntArrayList small = new IntArrayList();

    private final double[] box = new double[Boxes.STRIDE];
    private final double[] world = new double[Matrices.STRIDE];
    private DepthPyramid pyramid = new DepthPyramid(1, 1);
    private OccluderPainter painter = new OccluderPainter(pyramid, 1, 1);
    private int trianglesLeft;
    private int cellsLeft;

    public void apply(SpatialIndex index, ViewCamera camera, List<Plane> clipPlanes, DrawItems items) {
        int pixelsPerCell = (Math.max(camera.width(), camera.height()) - 1) / MOST_CELLS_A_SIDE + 1;
        Screen screen =
                new Screen(camera, (camera.width() - 1) / pixelsPerCell + 1, (camera.height() - 1) / pixelsPerCell + 1);
        start(screen, camera, clipPlanes, items);
        queueBelow(index, screen, SceneGraph.ROOT);
        while (!large.isEmpty()) {
            open(index, screen, (int) large.dequeueLong());
        }
        if (trianglesLeft == MOST_TRIANGLES) {
            return;
        }
        trianglesLeft = 0;
        while (!small.isEmpty()) {
            open(index, screen, small.popInt());
        }
        kept.clear();
        for (int item = 0; item < items.size(); item++) {
            if (mayShow(index, screen, items, item)) {
                kept.set(item);
            }
        }
        items.retain(kept);
    }

    private void start(Screen screen, ViewCamera camera, List<Plane> clipPlanes, DrawItems items) {
        if (!pyramid.hasSize(screen.width, screen.height)) {
            pyramid = new DepthPyramid(screen.width, screen.height);
            painter = new OccluderPainter(pyramid, screen.width, screen.height);
        }
        pyramid.clear();
        Frustum.planesOf(camera, frustum);
        clip.clear();
        clipPlanes.forEach(clip::add);
        trianglesLeft = MOST_TRIANGLES;
        cellsLeft = MOST_OVERDRAW * screen.width * screen.height;
        small.clear();
        reached.clear();
        listed.clear();
        for (int item = 0; item < items.size(); item++) {
            listed.set(items.slot(item));
        }
    }

    private boolean mayShow(SpatialIndex index, Screen screen, DrawItems items, int item) {
        int node = items.slot(item);
        if (index.isNeverCulled(node)) {
            return true;
        }
        // The hierarchy's boxes hold neither the width of a line nor a billboard as this view turns it.
        Part part = items.part(index, item);
        double stroke = part.stroke();
        if (stroke == 0 && !reached.get(node) && !index.isWithinBillboard(node)) {
            return false;
        }
        if (!part.geometry().mesh().has(Attribute.SIZES)) {
            screen.measure(index, items, item);
        } else {
            // Particles face the eye, so their squares do not turn with the item's box.
            items.box(index, item, box);
            screen.measure(box);
        }
        screen.allowForStroke(stroke);
        return !isHidden(screen);
    }

    private boolean isHidden(Screen screen) {
        screen.widen(EDGE_SLACK);
        double depth = screen.nearest - DEPTH_SLACK * Math.abs(screen.nearest);
        return depth > screen.near && pyramid.hides(screen, screen.nearness(depth));
    }

    private void open(SpatialIndex index, Screen screen, int branch) {
        Branches.box(index, branch, box);
        screen.measure(box);
        if (isHidden(screen)) {
            return;
        }
        if (Branches.isNode(branch)) {
            reached.set(branch);
            if (trianglesLeft > 0 && listed.get(branch)) {
                // A camera's frustum may be left out of a view that lists its node.
                for (int part = 0; part < index.ownPartCount(branch); part++) {
                    paintIfOccluder(index, screen, branch, part);
                }
            }
        }
        queueBelow(index, screen, branch);
    }

    private void queueBelow(SpatialIndex index, Screen screen, int branch) {
        Branches.forEachBelow(index, branch, below -> queue(index, screen, below));
    }

    private void queue(SpatialIndex index, Screen screen, int branch) {
        if (Branches.isNode(branch) && (index.isHidden(branch) || index.isWithinBillboard(branch))) {
            return;
        }
        Branches.box(index, branch, box);
        if (Boxes.isEmpty(box, 0) || frustum.classify(box, 0, frustum.allMask()) == Planes.OUTSIDE) {
            return;
        }
        if (trianglesLeft > 0) {
            screen.measure(box);
            if (screen.area() >= LEAST_AREA) {
                // The bits of positive floats sort as the floats do.
                long depth = Float.floatToIntBits((float) Math.max(0, screen.nearest));
                large.enqueue(depth << Integer.SIZE | Integer.toUnsignedLong(branch));
                return;
            }
        }
        small.add(branch);
    }

    private void paintIfOccluder(SpatialIndex index, Screen screen, int node, int partIndex) {
        Part part = index.part(index.appearance(node), partIndex);
        int triangles = part.geometry().mesh().primitiveCount();
        if (!isSolid(part) || triangles > Math.min(trianglesLeft, MOST_TRIANGLES_OF_A_MESH) || cellsLeft <= 0) {
            return;
        }
        index.partBox(node, partIndex, box);
        screen.measure(box);
        if (screen.area() < Math.max(LEAST_AREA, triangles) || clip.classify(box, 0, clip.allMask()) != 0) {
            return;
        }
        index.world(node, world, 0);
        part.geometry().stretch(world, 0, world, 0);
        trianglesLeft -= triangles;
        OccluderMesh occluder = OccluderMesh.of(part.geometry().mesh());
        if (occluder != null) {
            cellsLeft -= painter.paint(screen, occluder, world, part.material().doubleSided());
        }
    }

    private static boolean isSolid(Part part) {
        Mesh mesh = part.geometry().mesh();
        Material material = part.material();
        return mesh.primitive() == Primitive.TRIANGLES
                && !mesh.has(Attribute.RIG)
                && material.alphaMode() == Material.AlphaMode.OPAQUE
                && !material.isTransmissive()
                && !material.wireframe();
    }
}
