package dev.diorama.render.gpu;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Budget;
import dev.diorama.guard.Memory;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Texture;
import dev.diorama.render.light.LampTable;
import dev.diorama.render.light.ShadowAtlas;
import dev.diorama.scene.component.Part;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.DrawOrder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * A draw list as draw calls, with the attributes that instance.glsl reads. Making it takes no GL.
 *
 * @param calls those of the items in view, in the order to draw them
 * @param casters those of the items that are there only for their shadows
 * @param instances {@link #VECTORS} times four floats for each item, in the order of the calls
 */
public record Batches(
        List<Batch> calls,
        List<Batch> casters,
        FloatBuffer instances,
        ShadowAtlas atlas,
        LampTable lamps,
        boolean hasScopes) {
    static final int VECTORS = 6;
    static final int INSTANCE_BYTES = VECTORS * 4 * Float.BYTES;

    /** Which float of an instance is the size of its points or lines. */
    static final int STROKE = 22;

    /** A determinant this small a share of the columns' lengths is rounding noise on a flattened matrix. */
    private static final double FLAT = 1e-6;

    /**
     * One draw call.
     *
     * @param items their indices in the list
     * @param first the place of its first item among the instances
     * @param isDense whether its triangles are so small on the screen that the service rasterises them itself
     */
    public record Batch(DrawState state, IntList items, int first, boolean isDense) {
        public Batch part(int from, int to) {
            return new Batch(state, items.subList(from, to), first + from, isDense);
        }
    }

    /** Tells which items are dense. */
    public interface Choice {
        Choice NONE = (state, matrix) -> false;

        /** The matrix is packed, and takes the mesh to the world. */
        boolean isDense(DrawState state, double[] matrix);
    }

    private record Kind(DrawState state, boolean isDense) {}

    private record Group(DrawState state, boolean isDense, IntList items) {}

    public static Batches of(DrawList list, Choice dense) {
        list.items().loadTiles();
        DrawItems casters = list.shadowCasters();
        int count = list.items().size() + casters.size();
        Memory.reserve((long) count * INSTANCE_BYTES, "Drawing the scene");
        FloatBuffer instances = FloatBuffer.allocate(count * VECTORS * 4);
        Vec3 anchor = FrameUniforms.anchor(list.camera());
        Map<BitSet, Integer> sets = new LinkedHashMap<>();
        List<Batch> calls = write(list.items(), DrawOrder.of(list), dense, anchor, sets, instances);
        List<Batch> unseen =
                write(casters, IntStream.range(0, casters.size()).toArray(), Choice.NONE, anchor, sets, instances);
        ShadowAtlas atlas = ShadowAtlas.of(list);
        return new Batches(
                calls,
                unseen,
                instances.flip(),
                atlas,
                new LampTable(list.lighting(), atlas, List.copyOf(sets.keySet())),
                !sets.isEmpty());
    }

    /**
     * Loads the pages that the calls need, so that no GL context waits for the store. It stops where they would begin to
     * evict each other; the rest is loaded as it is drawn.
     */
    public Batches withPagesLoaded() {
        // None stays held while the picture waits for a context.
        Memory.inScratch(this::loadPages);
        return this;
    }

    private void loadPages() {
        long room = Budget.HEAP.limit() / 2;
        Set<Object> seen = new HashSet<>();
        for (Iterator<Batch> all =
                        Stream.concat(calls.stream(), casters.stream()).iterator();
                all.hasNext() && room > 0; ) {
            DrawState state = all.next().state();
            if (state.mesh().isPaged() && seen.add(state.mesh())) {
                room -= state.mesh().load().arrayBytes();
            }
            for (Texture texture : state.finish().maps().values()) {
                room -= seen.add(texture.image()) ? texture.image().file().length : 0;
            }
        }
    }

    /** An instance's matrix, from its mesh, centred on its bounds, to positions relative to the anchor. */
    public static Matrix4d matrix(FloatBuffer instances, int instance, Matrix4d dest) {
        return Matrices.loadRows(instances, instance * VECTORS * 4, dest);
    }

    /** The size of an instance's points or lines, in pixels. */
    public float stroke(int instance) {
        return instances.get(instance * VECTORS * 4 + STROKE);
    }

    /** Writes the box of an instance at rest, relative to the anchor. */
    public void box(Batch batch, int index, Vector3d center, Vector3d half) {
        Aabb own = Objects.requireNonNull(batch.state().mesh().bounds());
        for (int axis = 0; axis < 3; axis++) {
            int row = ((batch.first() + index) * VECTORS + axis) * 4;
            center.setComponent(axis, instances.get(row + 3));
            half.setComponent(
                    axis,
                    (Math.abs(instances.get(row)) * (own.max().x() - own.min().x())
                                    + Math.abs(instances.get(row + 1))
                                            * (own.max().y() - own.min().y())
                                    + Math.abs(instances.get(row + 2))
                                            * (own.max().z() - own.min().z()))
                            / 2);
        }
    }

    /** Numbers the items' sets of lights in {@code sets}, from 1. */
    private static List<Batch> write(
            DrawItems items, int[] order, Choice dense, Vec3 anchor, Map<BitSet, Integer> sets, FloatBuffer instances) {
        List<Batch> calls = new ArrayList<>();
        double[] matrix = new double[Matrices.STRIDE];
        for (Group group : group(items, order, dense)) {
            calls.add(new Batch(group.state, group.items, instances.position() / (VECTORS * 4), group.isDense));
            Vec3 center = MeshArrays.center(group.state.mesh());
            for (int i = 0; i < group.items.size(); i++) {
                int item = group.items.getInt(i);
                items.meshMatrix(item, matrix, 0);
                putRow(instances, matrix, 0, center, anchor.x());
                putRow(instances, matrix, 1, center, anchor.y());
                putRow(instances, matrix, 2, center, anchor.z());
                putMaterial(instances, items.part(item).material(), group.state.drawnAs());
                BitSet lights = items.lights(item);
                int set = lights == null ? 0 : sets.computeIfAbsent(lights, unseen -> sets.size() + 1);
                instances.put(mirrors(matrix) ? -1 - set : 1 + set);
            }
        }
        return calls;
    }

    /** Opaque items join any call with their state. Blended ones keep their order, so they can only join the last. */
    private static List<Group> group(DrawItems items, int[] order, Choice dense) {
        List<Group> groups = new ArrayList<>();
        Map<Kind, Group> opaque = new HashMap<>();
        double[] matrix = new double[Matrices.STRIDE];
        Group group = null;
        DrawState state = null;
        Part lastPart = null;
        boolean lastMirrored = false;
        for (int item : order) {
            Part part = items.part(item);
            if (part.geometry().mesh().primitiveCount() == 0) {
                continue;
            }
            items.meshMatrix(item, matrix, 0);
            boolean mirrored = mirrors(matrix);
            MeshPose pose = items.pose(item);
            DrawState before = state;
            if (state == null
                    || !part.equals(lastPart)
                    || mirrored != lastMirrored
                    || !Objects.equals(pose, state.pose())) {
                state = DrawState.of(part.geometry().mesh(), pose, part.material(), mirrored);
            }
            boolean isDense = dense.isDense(state, matrix);
            if (group == null || group.isDense != isDense || !state.equals(before)) {
                Kind kind = new Kind(state, isDense);
                group = state.isBlended()
                        ? append(groups, kind)
                        : opaque.computeIfAbsent(kind, unseen -> append(groups, unseen));
            }
            group.items.add(item);
            lastPart = part;
            lastMirrored = mirrored;
        }
        return groups;
    }

    private static Group append(List<Group> groups, Kind kind) {
        Group group = new Group(kind.state, kind.isDense, new IntArrayList());
        groups.add(group);
        return group;
    }

    private static void putRow(FloatBuffer out, double[] m, int row, Vec3 center, double anchor) {
        double translation =
                m[row] * center.x() + m[3 + row] * center.y() + m[6 + row] * center.z() + m[9 + row] - anchor;
        out.put((float) m[row]).put((float) m[3 + row]).put((float) m[6 + row]).put((float) translation);
    }

    private static void putMaterial(FloatBuffer out, Material material, Primitive drawnAs) {
        putColor(out, material.color(), material.color().alpha() * material.opacity());
        putColor(out, material.unlit() ? Color.BLACK : material.emissive(), material.alphaCutoff());
        out.put((float) (material.splatSize() != null ? material.splatSize() : material.metallic()))
                .put((float) material.roughness());
        out.put((float) (drawnAs == Primitive.POINTS ? material.pointSize() : material.lineWidth()));
    }

    private static void putColor(FloatBuffer out, Color color, double fourth) {
        out.put((float) color.red()).put((float) color.green()).put((float) color.blue());
        out.put((float) fourth);
    }

    private static boolean mirrors(double[] m) {
        double determinant = Affine.determinant(m);
        return determinant < 0 && -determinant > FLAT * length(m, 0) * length(m, 3) * length(m, 6);
    }

    private static double length(double[] m, int at) {
        return Vector3d.length(m[at], m[at + 1], m[at + 2]);
    }
}
