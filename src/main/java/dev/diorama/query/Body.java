package dev.diorama.query;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshBvh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import org.jspecify.annotations.Nullable;

/** One mesh of one node, copied out of the scene with its place in the world. */
public final class Body implements Boxed {
    public final String node;
    final int part;
    public final double[] matrix = new double[Matrices.STRIDE];
    public final double[] box = new double[Boxes.STRIDE];

    final Mesh mesh;
    private final @Nullable MeshPose pose;
    private @Nullable MeshBvh tree;

    Body(SceneGraph graph, SpatialIndex index, int node, int part) {
        SizedMesh geometry = index.part(index.appearance(node), part).geometry();
        this.node = graph.id(node);
        this.part = part;
        this.mesh = geometry.mesh();
        this.pose = index.meshPose(node);
        index.world(node, matrix, 0);
        geometry.stretch(matrix, 0, matrix, 0);
        index.partBox(node, part, box);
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
