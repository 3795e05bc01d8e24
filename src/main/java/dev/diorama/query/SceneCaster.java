package dev.diorama.query;

import dev.diorama.geometry.intersect.MeshCaster;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.Slabs;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.scene.RayWalk;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Casts rays through the scene's own boxes, nearest box first, so it runs under the read lock. It gives up on a ray that
 * would need a mesh or a tile loaded, or a large tree built. One serves one thread, and allocates nothing but its answers.
 */
public final class SceneCaster {
    private static final int MOST_ITEMS_INDEXED_AT_ONCE = 256;

    /** It counts the hits towards their limit, so the rays that are cast outside the lock use it too. */
    final HitCollector hits;

    private final Scope scope;
    private final Rays rays;

    private final Slabs slabs = new Slabs();
    private final double[] box = new double[Boxes.STRIDE];
    private final RayWalk walk;

    public SceneCaster(Scope scope, Rays rays) {

        this.scope = scope;
        this.rays = rays;
        this.hits = new HitCollector(rays.all(), scope.limits);
        this.walk = scope.index.along(slabs);
    }

    /** The hits of the ray with this number, or null if it must be cast outside the lock. */
    public @Nullable List<Hit> cast(int number) {
        rays.aim(number, hits.ray);
        hits.ray.ready(slabs, rays.tolerance());
        hits.begin();
        walk.begin(hits.far());
        for (int node; (node = walk.next(hits.far())) != SceneGraph.NONE; ) {
            if (!scope.skips(node)) {
                if (!castAtParts(node)) {
                    return null;
                }
                walk.open(node, hits.far());
            }
        }
        return hits.end();
    }

    private boolean castAtParts(int node) {
        SpatialIndex index = scope.index;
        for (int part = scope.partCount(node) - 1; part >= 0; part--) {
            // The walk has tested a plain leaf's own box already.
            if (!index.runs().isPlainLeaf(node) && !meetsBox(node, part)) {
                continue;
            }
            Part own = index.part(index.appearance(node), part);
            SizedMesh geometry = own.geometry();
            Mesh mesh = geometry.mesh();
            if (own.tiled() != null
                    || index.meshPose(node) != null
                    || !(mesh.hasTree() || (mesh.primitiveCount() <= MOST_ITEMS_INDEXED_AT_ONCE && !mesh.isPaged()))) {
                return false;
            }
            index.world(node, hits.matrix(), 0);
            geometry.stretch(hits.matrix(), 0, hits.matrix(), 0);
            hits.cast(scope.graph.id(node), part, mesh.tree(), MeshCaster.Faces.BOTH, rays.tolerance());
        }
        return true;
    }

    private boolean meetsBox(int node, int part) {
        scope.index.partBox(node, part, box);
        return slabs.entry(box, 0, 0, hits.far()) <= hits.far();
    }
}
