package dev.diorama.view.sensor;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Memory;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Metadata;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.Facing;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.CullStats;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a capture tells apart: each node that has geometry, or each that has a tag, with its subtree. It is
 * made during the read of the list, and outlives it.
 */
public final class SensedObjects {
    private static final int BYTES_PER_NODE = 400;

    /** One node's geometry, with the matrix from its space to its object's. */
    private record Piece(SizedMesh geometry, @Nullable MeshPose pose, Matrix4dc toObject) {}

    private record Described(Matrix4dc world, List<Piece> pieces) {}

    private static final Matrix4dc IDENTITY = new Matrix4d();

    private final @Nullable String tag;
    private final DrawList unhidden;
    private final Map<String, String> objectOfNode = new HashMap<>();
    private final Map<String, Described> described = new HashMap<>();

    /** Only with {@code describes} are there poses, bounds and a list of what is hidden too. */
    public SensedObjects(SceneGraph graph, ViewRequest view, DrawList list, @Nullable String tag, boolean describes) {
        this.tag = tag;
        this.unhidden = describes ? withHidden(graph, view, list) : list;
        if (tag == null && !describes) {
            return;
        }
        SpatialIndex index = graph.at(list.time());
        Facing facing = new Facing(index, list.camera(), graph.display().up());
        Selection.Filter filter = view.filterIn(graph, index);
        Int2IntMap owners = new Int2IntOpenHashMap();
        IntSet tagged = tag == null ? null : index.nodesWith(Metadata.TAGS, tag);
        for (DrawItems items : List.of(list.items(), unhidden.items())) {
            for (int item = 0; item < items.size(); item++) {
                int owner = tagged == null ? items.slot(item) : ownerOf(index, items.slot(item), tagged, owners);
                if (owner == SceneGraph.ROOT || objectOfNode.containsKey(items.node(item))) {
                    continue;
                }
                Memory.reserve(BYTES_PER_NODE, "Listing the objects in view");
                objectOfNode.put(items.node(item), index.id(owner));
                if (describes) {
                    described.computeIfAbsent(index.id(owner), id -> describe(index, filter, facing, owner, tagged));
                }
            }
        }
    }

    private static DrawList withHidden(SceneGraph graph, ViewRequest view, DrawList list) {
        CullStats.Removed removed = list.stats().removed();
        if (removed.occlusion() == 0 && removed.portals() == 0) {
            return list;
        }
        CullOptions thinning = view.cullOptions();
        ViewRequest open = view.with(
                new CullOptions(false, false, thinning.minSizePx(), thinning.maxErrorPx(), thinning.maxPoints()));
        return new Viewer().drawList(graph, list.time(), open, new DrawItems());
    }

    /** The nearest tagged node at or above a node, or the root. {@code known} keeps a deep chain to one walk. */
    private static int ownerOf(SpatialIndex index, int node, IntSet tagged, Int2IntMap known) {
        int top = node;
        while (top != SceneGraph.ROOT && !tagged.contains(top) && !known.containsKey(top)) {
            top = index.parent(top);
        }
        int owner = known.getOrDefault(top, top);
        for (int at = node; at != top; at = index.parent(at)) {
            known.put(at, owner);
        }
        return owner;
    }

    private static Described describe(
            SpatialIndex index, Selection.Filter filter, Facing facing, int owner, @Nullable IntSet tagged) {
        Matrix4d world = facing.world(owner);
        List<Piece> pieces = new ArrayList<>();
        addPieces(index, filter, owner, IDENTITY, pieces);
        Matrix4d space = tagged == null || index.firstChild(owner) == SceneGraph.NONE ? null : undoable(world);
        for (int node = space == null ? SceneGraph.NONE : index.next(owner, owner); node != SceneGraph.NONE; ) {
            int parent = index.parent(node);
            if (index.isHidden(node)
                    || filter.skipsSubtree(node)
                    || requireNonNull(tagged).contains(node)
                    || (index.isLod(parent) && facing.level(parent) != node)) {
                node = index.nextOutside(node, owner);
                continue;
            }
            if (index.partCount(node) > 0) {
                Memory.reserve(BYTES_PER_NODE, "Listing the objects in view");
                addPieces(index, filter, node, Poses.relative(facing.world(node), requireNonNull(space)), pieces);
            }
            node = index.next(node, owner);
        }
        return new Described(world, pieces);
    }

    /** An axis that a scale of zero has flattened gets a length again. Null if that is not enough. */
    private static @Nullable Matrix4d undoable(Matrix4dc world) {
        Matrix4d space = new Matrix4d(world);
        for (int axis = 0; axis < 3; axis++) {
            if (world.getColumn(axis, new Vector3d()).equals(0, 0, 0)) {
                Vector3d unit = Poses.polarRotation(world).toJoml().transform(new Vector3d().setComponent(axis, 1));
                space.setColumn(axis, new Vector4d(unit, 0));
            }
        }
        return Poses.isSingular(space) ? null : space;
    }

    private static void addPieces(
            SpatialIndex index, Selection.Filter filter, int node, Matrix4dc toObject, List<Piece> pieces) {
        for (int part = 0; part < index.partCount(node); part++) {
            SizedMesh geometry = index.part(index.appearance(node), part).geometry();
            if (filter.takesPart(node, part)) {
                pieces.add(new Piece(geometry, index.meshPoseInNode(node), toObject));
            }
        }
    }

    /** The id of the object that a node in view belongs to, or null if to none. */
    public @Nullable String objectOf(String node) {
        return tag == null ? node : objectOfNode.get(node);
    }

    /** The list with what occlusion and portals took out of it. */
    public DrawList unhidden() {
        return unhidden;
    }

    public Matrix4d world(String object) {
        return new Matrix4d(requireNonNull(described.get(object)).world());
    }

    /** In the object's own space, exact to the vertex, with what lies outside the picture. */
    public @Nullable Aabb bounds(String object) {
        double[] box = Boxes.newEmpty();
        for (Piece piece : requireNonNull(described.get(object)).pieces()) {
            double[] matrix = Matrices.pack(piece.toObject());
            piece.geometry().stretch(matrix, 0, matrix, 0);
            Mesh mesh = piece.geometry().mesh();
            MeshPose pose = piece.pose();
            Memory.inScratch(() -> (pose == null ? mesh : mesh.deformed(pose)).includeIn(box, matrix));
        }
        return Boxes.toAabb(box, 0);
    }
}
