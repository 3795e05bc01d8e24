package dev.diorama.query;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.guard.Deadline;
import dev.diorama.material.Material;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.tiles.Piece;
import dev.diorama.scene.tiles.Tiled;
import dev.diorama.view.list.DrawItems;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One mesh of one node, copied out of the scene with its place in the world. */
public final class Body implements Bodies.Boxed {
    public final String node;
    final int part;
    public final double[] matrix = new double[Matrices.STRIDE];
    public final double[] box = new double[Boxes.STRIDE];

    final Mesh mesh;
    /** Where the mesh starts in its part. */
    final int firstPrimitive;

    /** Null unless this is a piece of a tile. */
    final @Nullable Material material;

    /** Null unless this is a tiled model, whose mesh is then only a stand-in. */
    private final Tiled.@Nullable Whole tiled;

    private final @Nullable MeshPose pose;
    private @Nullable MeshBvh tree;

    Body(SceneGraph graph, SpatialIndex index, int node, int part) {
        Part own = index.part(index.appearance(node), part);
        SizedMesh geometry = own.geometry();
        this.tiled = own.tiled() instanceof Tiled.Whole whole ? whole : null;
        this.firstPrimitive = 0;
        this.material = null;
        this.node = graph.id(node);
        this.part = part;
        this.mesh = geometry.mesh();
        this.pose = index.meshPose(node);
        index.world(node, matrix, 0);
        geometry.stretch(matrix, 0, matrix, 0);
        index.partBox(node, part, box);
    }

    /** A tiled model that is an item of a draw list. */
    Body(DrawItems items, int item, Tiled.Whole whole) {
        this.node = items.node(item);
        this.part = items.partIndex(item);
        this.mesh = items.part(item).geometry().mesh();
        this.firstPrimitive = 0;
        this.material = null;
        this.tiled = whole;
        this.pose = null;
        items.copyWorld(item, matrix);
        items.box(item, box);
    }

    Body(String node, int part, Piece piece, double[] modelToWorld) {
        this.node = node;
        this.part = part;
        this.mesh = piece.mesh();
        this.firstPrimitive = piece.firstPrimitive();
        this.material = piece.material();
        this.tiled = null;
        this.pose = null;
        piece.place(modelToWorld, matrix);
        piece.box(matrix, box);
        double slack = Boxes.slack(box) + Boxes.slack(Arrays.copyOfRange(matrix, 9, Matrices.STRIDE));
        Arrays.setAll(box, side -> box[side] + (side < 3 ? -slack : slack));
    }

    public boolean isTiled() {
        return tiled != null;
    }

    /**
     * Visits this body, or for a tiled model the pieces of its finest tiles, as {@link Bodies#search} would. Tiles are
     * loaded on the way, so this is not for use under the lock, and the visitor must not keep what it is given.
     */
    public void search(
            Deadline deadline, ToDoubleFunction<double[]> rank, DoublePredicate wanted, Consumer<Body> visitor) {
        if (tiled != null) {
            TileSearch.run(this, tiled, deadline, rank, wanted, visitor);
        } else if (wanted.test(rank.applyAsDouble(box))) {
            visitor.accept(this);
        }
    }

    /** Whether any of what {@link #search} visits passes a test, of that whose boxes pass another. */
    boolean anyMatch(Deadline deadline, Predicate<double[]> reaches, Predicate<Body> test) {
        boolean[] found = {false};
        search(
                deadline,
                around -> reaches.test(around) ? 0 : 1,
                rank -> rank == 0 && !found[0],
                body -> found[0] = test.test(body));
        return found[0];
    }

    @Override
    public double[] box() {
        return box;
    }

    /** This may have to load the mesh and build its tree, and so is not for use under the lock. */
    public MeshBvh tree() {
        if (mesh.isPaged() && pose == null) {
            // Not kept, so that a query may reach more meshes than fit in memory together.
            return mesh.tree();
        }
        if (tree == null) {
            tree = MeshBvh.of(mesh, pose);
        }
        return tree;
    }
}
