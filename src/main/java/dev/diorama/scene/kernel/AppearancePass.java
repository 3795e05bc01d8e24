package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.BILLBOARD;
import static dev.diorama.scene.kernel.NodeTable.GEOMETRY;
import static dev.diorama.scene.kernel.NodeTable.HIDDEN;
import static dev.diorama.scene.kernel.NodeTable.LIVE;
import static dev.diorama.scene.kernel.NodeTable.LOD;
import static dev.diorama.scene.kernel.NodeTable.MANY_PARTS;
import static dev.diorama.scene.kernel.NodeTable.NEVER_CULLED;
import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.ORIENTED;
import static dev.diorama.scene.kernel.NodeTable.PINNED;
import static dev.diorama.scene.kernel.NodeTable.RESTYLED;
import static dev.diorama.scene.kernel.NodeTable.SPHERE;
import static dev.diorama.scene.kernel.NodeTable.WITHIN_BILLBOARD;
import static dev.diorama.scene.kernel.NodeTable.WITHIN_LOD;
import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Attribute;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.change.ChangeSet;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Lod;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Particles;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.component.Spatial;
import dev.diorama.scene.component.Switch;
import dev.diorama.scene.kernel.Appearances.Appearance;
import dev.diorama.scene.kernel.Appearances.Inherited;
import dev.diorama.scene.sensor.FrustumParts;
import dev.diorama.scene.tiles.Tiled;
import dev.diorama.scene.tiles.Tileset;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands materials and visibility down the tree, from the nodes that changed and only as far as anything differs. */
public final class AppearancePass {
    private final NodeTable nodes;
    private final Appearances appearances;
    private final WorldPass worldPass;
    private final Map<String, MeshSource> meshes;
    private final DirtyNodes dirty = new DirtyNodes();
    private final IntArrayList parents = new IntArrayList();

    // The last result, since siblings tend to be alike.
    private @Nullable Components lastComponents;
    private Inherited lastAbove = Inherited.NONE;
    private int lastAppearance;

    private boolean mayRefuse;

    public AppearancePass(
            NodeTable nodes, Appearances appearances, WorldPass worldPass, Map<String, MeshSource> meshes) {
        this.nodes = nodes;
        this.appearances = appearances;
        this.worldPass = worldPass;
        this.meshes = meshes;
    }

    public boolean isPending() {
        return dirty.size() > 0;
    }

    public void markRestyled(int node) {
        if (!nodes.has(node, RESTYLED)) {
            nodes.set(node, RESTYLED);
            dirty.add(node);
        }
    }

    /** With {@code mayRefuse} it stops when new appearances would not fit in memory, and the changes must then be undone. */
    public void run(UpAxis up, boolean mayRefuse) {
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
        int before = nodes.appearance(node);
        int after = acquireAppearance(node, up);
        Appearance appearance = appearances.get(after);
        boolean handsDownAnew =
                !appearance.inherited().equals(appearances.get(before).inherited());
        boolean hasGeometry = !appearance.parts().isEmpty();
        boolean sameBox = hasGeometry == nodes.has(node, GEOMETRY)
                && (!hasGeometry
                        || Boxes.same(
                                appearances.centeredBoxes,
                                before * Boxes.STRIDE,
                                appearances.centeredBoxes,
                                after * Boxes.STRIDE));
        int style = style(nodes.components[node], appearance)
                | (hasGeometry && !appearances.isCentered(after) ? NodeTable.OFF_CENTER : 0);
        if ((style & NodeTable.NOT_PLAIN) == GEOMETRY && appearances.isCompact(after)) {
            style |= NodeTable.COMPACT;
        }
        worldPass.markIfDeferred(node);
        if (((style ^ nodes.flags(node)) & PINNED) != 0 || ((style | nodes.flags(node)) & NodeTable.JOINTED) != 0) {
            worldPass.markMoved(node);
        } else if (!sameBox || ((style | nodes.flags(node)) & (BILLBOARD | SPHERE)) != 0) {
            worldPass.markReshaped(node);
        }
        nodes.noteEdit(
                node,
                (style & (WITHIN_BILLBOARD | WITHIN_LOD)) == 0
                        ? ChangeSet.RESTYLED
                        : ChangeSet.RESTYLED | ChangeSet.VIEW_DEPENDENT);
        nodes.setAppearance(node, after, style);
        nodes.clear(node, RESTYLED);
        appearances.release(before);
        int parent = nodes.parent(node);
        // A run starts in the slot after its parent's, so other parents have none to lose or gain.
        if (nodes.firstChild(parent) == parent + 1 && (parents.isEmpty() || parents.topInt() != parent)) {
            parents.add(parent);
        }
        return handsDownAnew;
    }

    private static int style(Components own, Appearance appearance) {
        Inherited inherited = appearance.inherited();
        return (appearance.parts().isEmpty() ? 0 : GEOMETRY)
                | (appearance.parts().size() > 1 ? MANY_PARTS : 0)
                | (inherited.hidden() ? HIDDEN : 0)
                | (inherited.neverCulled() ? NEVER_CULLED : 0)
                | (own.has(Spatial.PIN_WORLD) ? PINNED : 0)
                | (own.has(Joint.TYPE) ? NodeTable.JOINTED : 0)
                | (own.get(Billboard.TYPE) != null ? BILLBOARD : 0)
                | (own.get(Lod.TYPE) != null ? LOD : 0)
                | (inherited.withinBillboard() ? WITHIN_BILLBOARD : 0)
                | (inherited.withinLod() ? WITHIN_LOD : 0)
                | (inherited.withinCell() ? NodeTable.WITHIN_CELL : 0)
                | (inherited.volume() == Volume.Kind.SPHERE ? SPHERE : 0)
                | (inherited.volume() == Volume.Kind.OBB ? ORIENTED : 0);
    }

    private int acquireAppearance(int node, UpAxis up) {
        Components own = nodes.components[node];
        Inherited above = appearances.get(nodes.appearance(nodes.parent(node))).inherited();
        Switch switcher = above.switcher();
        if (switcher == null && own.equals(lastComponents) && above.equals(lastAbove)) {
            appearances.retain(lastAppearance);
            return lastAppearance;
        }
        if (mayRefuse) {
            nodes.size.charge(0, "The scene");
        }
        Inherited inherited = above.below(own, switcher != null && !Objects.equals(switcher.active(), nodes.ids[node]));
        MaterialOverride material = inherited.material();
        List<Part> parts = Stream.concat(
                        baseParts(own, material, up).stream(),
                        Stream.ofNullable(own.get(Particles.TYPE)).map(AppearancePass::part))
                .filter(part -> part.geometry().mesh().bounds() != null)
                .map(part -> new Part(part.geometry(), material.applyTo(part.material())))
                .toList();
        List<Part> frustum = FrustumParts.of(own.get(Camera.TYPE), material);
        Tileset tileset = own.model() == null ? null : own.model().tileset();
        if (tileset != null) {
            int firstPiece = parts.size() + 1 + frustum.size();
            Part tiled = Part.of(Tiled.Whole.of(tileset, own.terms().up(), up, material, firstPiece));
            parts = Stream.concat(parts.stream(), Stream.of(tiled)).toList();
        }
        lastComponents = own;
        lastAbove = above;
        lastAppearance = appearances.acquire(new Appearance(
                frustum.isEmpty()
                        ? parts
                        : Stream.concat(parts.stream(), frustum.stream()).toList(),
                parts.size(),
                parts.isEmpty() && !frustum.isEmpty()
                        ? Role.HELPER
                        : inherited.role().ofGeometry(own),
                inherited));
        return lastAppearance;
    }

    private static Part part(Particles particles) {
        Mesh mesh = particles.mesh();
        return new Part(SizedMesh.of(mesh), mesh.has(Attribute.COLORS) ? Material.WHITE : Material.PLAIN);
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
        boolean bringsColor = geometry.mesh().has(Attribute.COLORS) || material.texture() != null;
        return List.of(new Part(geometry, bringsColor ? Material.WHITE : Material.PLAIN));
    }
}
