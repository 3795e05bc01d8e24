package dev.diorama.scene;

import static dev.diorama.scene.kernel.NodeTable.GEOMETRY;
import static dev.diorama.scene.kernel.NodeTable.HIDDEN;
import static dev.diorama.scene.kernel.NodeTable.MANY_PARTS;
import static dev.diorama.scene.kernel.NodeTable.NEVER_CULLED;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.kernel.Appearances;
import dev.diorama.scene.kernel.BvhGroups;
import dev.diorama.scene.kernel.ComponentIndex;
import dev.diorama.scene.kernel.DeferredLeaves;
import dev.diorama.scene.kernel.LocalPoses;
import dev.diorama.scene.kernel.NodeTable;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A read-only face of the graph's arrays, at rest or at one scene time, for walks that must be fast. It hands out numbers and copies, never an array.
 */
public final class SpatialIndex {

    private final NodeTable nodes;
    private final BvhGroups groups;
    private final Appearances appearances;
    private final LocalPoses poses;
    private final ComponentIndex index;
    private final @Nullable AnimationOverlay overlay;
    private final BvhView bvh;
    private final RunView runs;

    SpatialIndex(
            NodeTable nodes,
            BvhGroups groups,
            Appearances appearances,
            LocalPoses poses,
            ComponentIndex index,
            @Nullable AnimationOverlay overlay) {
        this.nodes = nodes;
        this.groups = groups;
        this.appearances = appearances;
        this.poses = poses;
        this.index = index;
        this.overlay = overlay;
        this.bvh = new BvhView(this, nodes, groups, overlay);
        this.runs = new RunView(this, nodes, overlay);
    }

    SpatialIndex under(AnimationOverlay laidOver) {
        return new SpatialIndex(nodes, groups, appearances, poses, index, laidOver);
    }

    public BvhView bvh() {
        return bvh;
    }

    public RunView runs() {
        return runs;
    }

    public String id(int node) {
        return requireNonNull(nodes.ids[node]);
    }

    /** See {@link SceneGraph#ordinal}. */
    public long ordinal(int node) {
        return nodes.ordinals[node];
    }

    public Components components(int node) {
        return nodes.components[node];
    }

    public int firstChild(int node) {
        return nodes.firstChild(node);
    }

    public int childCount(int node) {
        return nodes.childCount(node);
    }

    public int nextSibling(int node) {
        return nodes.nextSibling(node);
    }

    public int parent(int node) {
        return nodes.parent(node);
    }

    /** The node after this one in a walk under {@code top}, parents first, or {@link SceneGraph#NONE}. */
    public int next(int node, int top) {
        return nodes.next(node, top);
    }

    /** The node after this one's subtree in a walk under {@code top}, or {@link SceneGraph#NONE}. */
    public int nextOutside(int node, int top) {
        return nodes.nextOutside(node, top);
    }

    /** Whether the node or an ancestor is not visible. */
    public boolean isHidden(int node) {
        return nodes.has(node, HIDDEN);
    }

    /** Whether the node or an ancestor is exempt from culling. */
    public boolean isNeverCulled(int node) {
        return nodes.has(node, NEVER_CULLED);
    }

    /** Whether the subtree has no geometry. */
    public boolean isEmpty(int node) {
        return Boxes.isEmpty(nodes.boxes, node * Boxes.STRIDE);
    }

    /** How many items in these roles a view that culled nothing would list, with every level of a node that has several. */
    public int itemCount(Set<Role> roles) {
        return roles.stream().mapToInt(appearances::shownParts).sum();
    }

    /** How many of the node's parts have its {@link #role}. The rest are its camera's frustum. */
    public int ownPartCount(int node) {
        return nodes.has(node, GEOMETRY)
                ? appearances.get(nodes.appearance(node)).ownParts()
                : 0;
    }

    /** The role of the node's own geometry. */
    public Role role(int node) {
        return appearances.get(nodes.appearance(node)).role();
    }

    /** The role that the node hands down. */
    public Role subtreeRole(int node) {
        return appearances.handedDownRole(nodes.appearance(node));
    }

    public boolean hasGeometry(Role role) {
        return appearances.hasGeometry(role);
    }

    /** The nodes that have a component of an {@linkplain ComponentType.Trait#INDEXED indexed} type, in no order. */
    public IntSet nodesWith(ComponentType<?> type) {
        return IntSets.unmodifiable(index.with(type));
    }

    /** The nodes whose component of a type has a {@linkplain ComponentType#indexedBy key}. */
    public IntSet nodesWith(ComponentType<?> type, String key) {
        return IntSets.unmodifiable(index.with(type, key));
    }

    public boolean hasAny(ComponentType<?> type) {
        return !index.with(type).isEmpty();
    }

    /** Whether the node or an ancestor is a cell. */
    public boolean isWithinCell(int node) {
        return nodes.has(node, NodeTable.WITHIN_CELL);
    }

    /** Whether any node is a billboard or has levels of detail. */
    public boolean dependsOnView() {
        return !index.viewDependent.isEmpty();
    }

    /** Whether the node or an ancestor is a billboard, so that its matrix and box do not tell where it is drawn. */
    public boolean isWithinBillboard(int node) {
        return nodes.has(node, NodeTable.WITHIN_BILLBOARD);
    }

    public boolean isLod(int node) {
        return nodes.has(node, NodeTable.LOD);
    }

    /** Whether the node or an ancestor has levels of detail. */
    public boolean isWithinLod(int node) {
        return nodes.has(node, NodeTable.WITHIN_LOD);
    }

    /** A number for what the node draws, shared by all nodes that look alike. */
    public int appearance(int node) {
        return nodes.appearance(node);
    }

    public int partCount(int node) {
        if (!nodes.has(node, MANY_PARTS)) {
            return nodes.has(node, GEOMETRY) ? 1 : 0;
        }
        return appearances.get(nodes.appearance(node)).parts().size();
    }

    /** One list for all nodes that look alike. */
    public List<Part> parts(int node) {
        return appearances.get(nodes.appearance(node)).parts();
    }

    public Part part(int appearance, int partIndex) {
        return appearances.get(appearance).parts().get(partIndex);
    }

    /** Copies a part's own box, as it is posed, as centre and half sizes. */
    public void copyPartBox(int node, int partIndex, double[] dest, int at) {
        Boxes.copy(partBoxes(node), partIndex * Boxes.STRIDE, dest, at);
    }

    /** A part's geometry as it is posed. */
    public SizedMesh posed(int node, int partIndex) {
        SizedMesh rest = part(nodes.appearance(node), partIndex).geometry();
        return overlay == null || !rest.mesh().has(Attribute.RIG)
                ? rest
                : new SizedMesh(overlay.posed(node, rest.mesh()), rest.scale());
    }

    public Volume.Kind volumeKind(int node) {
        return nodes.has(node, NodeTable.SPHERE)
                ? Volume.Kind.SPHERE
                : nodes.has(node, NodeTable.ORIENTED) ? Volume.Kind.OBB : Volume.Kind.BOX;
    }

    /** What culling tests of a part, if the node had this world matrix. */
    public Volume volume(int node, int partIndex, Matrix4dc world) {
        return Volume.around(
                volumeKind(node),
                part(nodes.appearance(node), partIndex).geometry(),
                partBoxes(node),
                partIndex * Boxes.STRIDE,
                world);
    }

    /** {@link Planes#classify} for the box around a subtree that is not empty. */
    public int classifySubtree(int node, Planes planes, int mask) {
        int row = rowOf(node);
        if (row != NONE) {
            return planes.classify(requireNonNull(overlay).boxes, row * Boxes.STRIDE, mask);
        }
        int crossed = planes.classify(nodes.boxes, node * Boxes.STRIDE, mask);
        return nodes.isDeferred(node) && crossed > 0
                ? planes.classify(DeferredLeaves.box(nodes, appearances, node), 0, crossed)
                : crossed;
    }

    /** A walk along whatever ray these slabs are aimed at. */
    public RayWalk along(Slabs slabs) {
        return new RayWalk(this, nodes, groups, overlay == null, slabs);
    }

    /** Writes the world box of one part of a node. */
    public void partBox(int node, int partIndex, double[] dest) {
        int row = rowOf(node);
        if (row == NONE && nodes.isDeferred(node)) {
            subtreeBox(node, dest, 0);
            return;
        }
        double[] worlds = row == NONE ? nodes.worlds : requireNonNull(overlay).worlds;
        Boxes.transform(
                partBoxes(node),
                partIndex * Boxes.STRIDE,
                worlds,
                (row == NONE ? node : row) * Matrices.STRIDE,
                dest,
                0);
    }

    /** Copies a box around a subtree, hidden nodes included. */
    public void subtreeBox(int node, double[] dest, int at) {
        int row = rowOf(node);
        if (row != NONE) {
            Boxes.copy(requireNonNull(overlay).boxes, row * Boxes.STRIDE, dest, at);
        } else if (nodes.isDeferred(node)) {
            Boxes.copy(DeferredLeaves.box(nodes, appearances, node), 0, dest, at);
        } else {
            Boxes.copy(nodes.boxes, node * Boxes.STRIDE, dest, at);
        }
    }

    /** The exact box around the subtree's vertices, hidden ones too, but not collision geometry; null if it has none. */
    public @Nullable Aabb bounds(int node) {
        return new ExactBounds(this, true, this::isBounded).around(node);
    }

    /** The {@link #bounds} of many nodes. One takes on those of the others below it, so a chain costs one walk. */
    public Int2ObjectMap<Optional<Aabb>> boundsOfEach(int[] tops) {
        int[] deepestFirst = tops.clone();
        IntArrays.quickSort(deepestFirst, (a, b) -> Integer.compare(nodes.depth(b), nodes.depth(a)));
        Int2ObjectMap<Optional<Aabb>> known = new Int2ObjectOpenHashMap<>();
        for (int top : deepestFirst) {
            known.put(top, Optional.ofNullable(new ExactBounds(this, true, this::isBounded, known).around(top)));
        }
        return known;
    }

    /** As {@link #bounds}, around the geometry that is not hidden and that counts. */
    public @Nullable Aabb visibleBounds(int node, IntPredicate counts) {
        return new ExactBounds(this, false, counts).around(node);
    }

    private boolean isBounded(int node) {
        return Role.SHOWN.contains(role(node));
    }

    /** Copies a node's packed world matrix. */
    public void world(int node, double[] dest, int at) {
        int row = rowOf(node);
        if (row == NONE) {
            DeferredLeaves.world(nodes, node, dest, at);
        } else {
            Matrices.copy(requireNonNull(overlay).worlds, row * Matrices.STRIDE, dest, at);
        }
    }

    public Matrix4d worldMatrix(int node) {
        AnimationOverlay.Displaced displaced = displaced(node);
        return displaced == null ? geometryMatrix(node) : new Matrix4d(displaced.world());
    }

    /** As {@link #meshPose}, in the space of {@link #worldMatrix}. */
    public @Nullable MeshPose meshPoseInNode(int node) {
        AnimationOverlay.Displaced displaced = displaced(node);
        return displaced == null ? meshPose(node) : displaced.pose();
    }

    private AnimationOverlay.@Nullable Displaced displaced(int node) {
        return overlay == null ? null : overlay.displaced.get(node);
    }

    /** What {@link #world} copies: the matrix of the node's geometry. Only a skinned node's can differ from the node's own. */
    public Matrix4d geometryMatrix(int node) {
        double[] packed = new double[Matrices.STRIDE];
        world(node, packed, 0);
        return Matrices.load(packed, 0, new Matrix4d());
    }

    public Vec3 worldPosition(int node) {
        return Vec3.of(worldMatrix(node).getTranslation(new Vector3d()));
    }

    /** The product of the local rotations down the path, which no ancestor's scale can bend. */
    public Quat worldRotation(int node) {
        return worldRotation(node, new Int2ObjectOpenHashMap<>(2));
    }

    /** Adds to {@code known} the rotations on the way, so that those of many nodes cost no more than one each. */
    public Quat worldRotation(int node, Int2ObjectMap<Quaterniond> known) {
        IntArrayList chain = new IntArrayList();
        int at = node;
        for (;
                at != NodeTable.ROOT && !known.containsKey(at);
                at = nodes.has(at, NodeTable.PINNED) ? NodeTable.ROOT : nodes.parent(at)) {
            chain.add(at);
        }
        Quaterniond product = at == NodeTable.ROOT ? new Quaterniond() : known.get(at);
        while (!chain.isEmpty()) {
            int next = chain.popInt();
            Pose animated = overlay == null ? null : overlay.local(next);
            product = Poses.rotation(animated != null ? animated : localAtRest(next))
                    .toJoml()
                    .premul(product);
            known.put(next, product);
        }
        return Quat.of(product);
    }

    private Pose localAtRest(int node) {
        Joint joint = nodes.components[node].get(Joint.TYPE);
        return joint == null ? poses.get(node) : joint.move(poses.get(node), nodes.jointValues[node]);
    }

    /** How a node's rigged meshes are deformed, or null if they are not. */
    public @Nullable MeshPose meshPose(int node) {
        return overlay == null ? null : overlay.meshPose(node);
    }

    private int rowOf(int node) {
        return overlay == null ? NONE : overlay.animated.rowOf(node);
    }

    private double[] partBoxes(int node) {
        return overlay == null ? appearances.partBoxes(nodes.appearance(node)) : overlay.partBoxes(node);
    }
}
