package dev.diorama.scene;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.component.Role;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The part of a scene that counts for a view or a query: the geometry in some roles, outside some subtrees. */
public record Selection(Set<Role> roles, List<String> exclude) {
    public static final Selection SHOWN = new Selection(Role.SHOWN, List.of());

    public static final Selection SENSED = new Selection(Role.SENSED, List.of());
    public static final Selection COLLIDING = new Selection(Role.COLLIDING, List.of());

    public Selection withRoles(Set<Role> others) {
        return new Selection(others, exclude);
    }

    /** Refuses an excluded id that names no node: a slip there would give a wrong answer. */
    public Filter in(SceneGraph graph, SpatialIndex index) {
        BitSet excluded = new BitSet(0);
        for (String id : exclude.stream().flatMap(entry -> idsIn(graph, entry)).toList()) {
            int top = graph.find(id);
            if (top == SceneGraph.NONE) {
                throw Refusal.missing("There is no node " + Refusal.quote(id) + " to exclude.");
            }
            for (int node = top; node != SceneGraph.NONE; ) {
                boolean isNew = !excluded.get(node);
                excluded.set(node);
                node = isNew ? index.next(node, top) : index.nextOutside(node, top);
            }
        }
        return new Filter(index, roles, excluded, SceneGraph.NONE);
    }

    /** A URL lists ids with commas, which an id may hold too. */
    private static Stream<String> idsIn(SceneGraph graph, String entry) {
        return graph.find(entry) != SceneGraph.NONE
                ? Stream.of(entry)
                : Stream.of(entry.split(",")).filter(id -> !id.isEmpty());
    }

    /** A selection in one scene, good while that is locked. */
    public static final class Filter {
        private final SpatialIndex index;
        private final Set<Role> roles;
        private final BitSet excluded;
        private final int eye;
        private final boolean takesAll;

        private Filter(SpatialIndex index, Set<Role> roles, BitSet excluded, int eye) {
            this.index = index;
            this.eye = eye;
            this.roles = roles;
            this.excluded = excluded;
            this.takesAll = excluded.isEmpty()
                    && eye == SceneGraph.NONE
                    && Role.ALL.stream().allMatch(role -> roles.contains(role) || !index.hasGeometry(role));
        }

        /** For a view through a camera node, which its own frustum would fill. */
        public Filter through(int camera) {
            return index.ownPartCount(camera) == index.partCount(camera)
                    ? this
                    : new Filter(index, roles, excluded, camera);
        }

        /** Whether all of the scene's geometry counts. */
        public boolean takesAll() {
            return takesAll;
        }

        public boolean isExcluded(int node) {
            return excluded.get(node);
        }

        /** Whether the node's own geometry counts. */
        public boolean takesGeometry(int node) {
            return takesAll || (!excluded.get(node) && roles.contains(index.role(node)));
        }

        /** As {@link #takesGeometry}, for any part. */
        public boolean takesPart(int node, int part) {
            return part < index.ownPartCount(node)
                    ? takesGeometry(node)
                    : node != eye && !excluded.get(node) && roles.contains(Role.HELPER);
        }

        /** Whether what else the node has counts, such as a light or a label. */
        public boolean takesNode(int node) {
            return !excluded.get(node) && roles.contains(index.subtreeRole(node));
        }

        /** Whether nothing in the node's subtree counts. */
        public boolean skipsSubtree(int node) {
            return !takesAll
                    && (excluded.get(node) || (index.subtreeRole(node).isHelper() && !roles.contains(Role.HELPER)));
        }
    }
}
