package dev.diorama.scene;

import static dev.diorama.scene.NodeTable.BILLBOARD;
import static dev.diorama.scene.NodeTable.GEOMETRY;
import static dev.diorama.scene.NodeTable.HIDDEN;
import static dev.diorama.scene.NodeTable.LIVE;
import static dev.diorama.scene.NodeTable.LOD;
import static dev.diorama.scene.NodeTable.MANY_PARTS;
import static dev.diorama.scene.NodeTable.NEVER_CULLED;
import static dev.diorama.scene.NodeTable.NONE;
import static dev.diorama.scene.NodeTable.ORIENTED;
import static dev.diorama.scene.NodeTable.PINNED;
import static dev.diorama.scene.NodeTable.RESTYLED;
import static dev.diorama.scene.NodeTable.SPHERE;
import static dev.diorama.scene.NodeTable.WITHIN_BILLBOARD;
import static dev.diorama.scene.NodeTable.WITHIN_LOD;
import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.Boxes;
import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.MeshSource;
import dev.diorama.geometry.SizedMesh;
import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Volume;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.Looks.Inherited;
import dev.diorama.scene.Looks.Look;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands materials and visibility down the tree, from the nodes that changed and only as far as anything differs. */
final class LookPass {
    private final NodeTable nodes;
    private final Looks looks;
    private final WorldPass worldPass;
    private final Map<String, MeshSource> meshes;
    private final DirtyNodes dirty = new DirtyNodes();
    private final IntArrayList parents = new IntArrayList();

    // The last result, since siblings tend to be alike.
    private @Nullable Components lastComponents;
    private Inherited lastAbove = Inherited.NONE;
    private int lastLook;

    private boolean mayRefuse;

    LookPass(NodeTable nodes, Looks looks, WorldPass worldPass, Map<String, MeshSource> meshes) {
        this.nodes = nodes;
        this.looks = looks;
        this.worldPass = worldPass;
        this.meshes = meshes;
    }

    boolean isPending() {
        return dirty.size() > 0;
    }

    void markRestyled(int node) {
        if (!nodes.has(node, RESTYLED)) {
            nodes.set(node, RESTYLED);
            dirty.add(node);
        }
    }

    /** With {@code mayRefuse} it stops when new looks would not fit in memory, and the changes must then be undone. */
    void run(UpAxis up, boolean mayRefuse) {
        this.mayRefuse = mayRefuse;
        try {
            restyleDirty(up);
        } finally {
            while (!parents.isEmpty()) {
                LeafRuns.note(nodes, parents.popInt());
            }
            lastComponents = null;
        }
    }

    private void restyleDirty(UpAxis up) {
        dirty.sortByDepth(nodes);
        for (int i = 0; i < dirty.size(); i++) {
            int top = dirty.get(i);
            if (nodes.has(top, LIVE) && nodes.has(top, RESTYLED)) {
                int node = top;
                while (node != NONE) {
                    node = restyle(node, up) ? nodes.next(node, top) : nodes.nextOutside(node, top);
                }
            }
            nodes.clear(top, RESTYLED);
        }
        dirty.clear();
    }

    /** Returns whether what the node hands down has changed. */
    private boolean restyle(int node, UpAxis up) {
        int before = nodes.look(node);
        int after = acquireLook(node, up);
        Look look = looks.get(after);
        boolean handsDownAnew = !look.inherited().equals(looks.get(before).inherited());
        boolean hasGeometry = !look.parts().isEmpty();
        boolean sameBox = hasGeometry == nodes.has(node, GEOMETRY)
                && (!hasGeometry
                        || Boxes.same(
                                looks.centeredBoxes, before * Boxes.STRIDE, looks.centeredBoxes, after * Boxes.STRIDE));
        int style = style(nodes.components[node], look)
                | (hasGeometry && !looks.isCentered(after) ? NodeTable.OFF_CENTER : 0);
        if (((style ^ nodes.flags(node)) & PINNED) != 0) {
            worldPass.markMoved(node);
        } else if (!sameBox || ((style | nodes.flags(node)) & (BILLBOARD | SPHERE)) != 0) {
            worldPass.markReshaped(node);
        }
        nodes.noteEdit(
                node,
                (style & (WITHIN_BILLBOARD | WITHIN_LOD)) == 0
                        ? ChangeSet.RESTYLED
                        : ChangeSet.RESTYLED | ChangeSet.VIEW_DEPENDENT);
        nodes.setLook(node, after, style);
        nodes.clear(node, RESTYLED);
        looks.release(before);
        int parent = nodes.parent(node);
        // A run starts in the slot after its parent's, so other parents have none to lose or gain.
        if (nodes.firstChild(parent) == parent + 1 && (parents.isEmpty() || parents.topInt() != parent)) {
            parents.add(parent);
        }
        return handsDownAnew;
    }

    private static int style(Components own, Look look) {
        Inherited inherited = look.inherited();
        return (look.parts().isEmpty() ? 0 : GEOMETRY)
                | (look.parts().size() > 1 ? MANY_PARTS : 0)
                | (inherited.hidden() ? HIDDEN : 0)
                | (inherited.neverCulled() ? NEVER_CULLED : 0)
                | (own.has(Spatial.PIN_WORLD) ? PINNED : 0)
                | (own.get(Billboard.TYPE) != null ? BILLBOARD : 0)
                | (own.get(Lod.TYPE) != null ? LOD : 0)
                | (inherited.withinBillboard() ? WITHIN_BILLBOARD : 0)
                | (inherited.withinLod() ? WITHIN_LOD : 0)
                | (inherited.withinCell() ? NodeTable.WITHIN_CELL : 0)
                | (inherited.volume() == Volume.Kind.SPHERE ? SPHERE : 0)
                | (inherited.volume() == Volume.Kind.OBB ? ORIENTED : 0);
    }

    private int acquireLook(int node, UpAxis up) {
        Components own = nodes.components[node];
        Inherited above = looks.get(nodes.look(nodes.parent(node))).inherited();
        Switch switcher = above.switcher();
        if (switcher == null && own.equals(lastComponents) && above.equals(lastAbove)) {
            looks.retain(lastLook);
            return lastLook;
        }
        if (mayRefuse) {
            nodes.size.charge(0, "The scene");
        }
        Inherited inherited = above.below(own, switcher != null && !Objects.equals(switcher.active(), nodes.ids[node]));
        MaterialOverride material = inherited.material();
        List<Part> parts = Stream.concat(
                        baseParts(own, material, up).stream(),
                        Stream.ofNullable(own.get(Particles.TYPE)).map(LookPass::part))
                .filter(part -> part.geometry().mesh().bounds() != null)
                .map(part -> new Part(part.geometry(), material.applyTo(part.material())))
                .toList();
        lastComponents = own;
        lastAbove = above;
        lastLook = looks.acquire(new Look(parts, inherited));
        return lastLook;
    }

    private static Part part(Particles particles) {
        Mesh mesh = particles.mesh();
        return new Part(SizedMesh.of(mesh), mesh.colors() != null ? Material.WHITE : Material.PLAIN);
    }

    private List<Part> baseParts(Components own, MaterialOverride material, UpAxis up) {
        SizedMesh geometry;
        if (own.mesh() instanceof MeshRef.BuiltIn builtIn) {
            geometry = builtIn.shape().geometry(up);
        } else if (own.mesh() instanceof MeshRef.Stored stored) {
            geometry = SizedMesh.of(requireNonNull(meshes.get(stored.id())).mesh());
        } else {
            return own.origin() == null ? List.of() : own.origin().parts();
        }
        boolean bringsColor = geometry.mesh().colors() != null || material.texture() != null;
        return List.of(new Part(geometry, bringsColor ? Material.WHITE : Material.PLAIN));
    }
}
