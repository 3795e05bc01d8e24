package dev.diorama.query;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Link;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Finds the links of robots that nodes belong to, and which of them a joint connects. It is good while the scene is locked. */
public final class Links {
    /**
     * Where a node stands in a robot. The numbers are handles.
     *
     * @param link the link at or above it, or else the node itself
     * @param body the topmost link that fixed joints hold that one to
     * @param parentBody the body that a joint hangs that one on, if any
     */
    record Place(int link, int body, int parentBody) {
        boolean adjoins(Place other) {
            return body == other.body || body == other.parentBody || parentBody == other.body;
        }
    }

    private static final Place OUTSIDE = new Place(NONE, NONE, NONE);

    private final SpatialIndex index;
    private final boolean hasAny;
    private final Int2ObjectMap<Place> known = new Int2ObjectOpenHashMap<>();

    public Links(SpatialIndex index) {
        this.index = index;
        this.hasAny = index.hasAny(Link.TYPE) || index.hasAny(Joint.TYPE);
        known.put(ROOT, OUTSIDE);
    }

    /** The link at or above the node, or else the node itself. */
    public int linkOf(int node) {
        return of(node).link();
    }

    Place of(int node) {
        Place place = hasAny ? find(node) : OUTSIDE;
        return place.link() == NONE ? new Place(node, node, NONE) : place;
    }

    private Place find(int node) {
        IntArrayList path = new IntArrayList();
        int at = node;
        for (; !known.containsKey(at); at = index.parent(at)) {
            path.add(at);
        }
        Place place = known.get(at);
        while (!path.isEmpty()) {
            at = path.popInt();
            place = below(place, at);
            known.put(at, place);
        }
        return place;
    }

    private Place below(Place above, int node) {
        Components own = index.components(node);
        if (own.has(Joint.TYPE)) {
            return new Place(node, node, above.link() == NONE ? index.parent(node) : above.body());
        }
        if (!own.has(Link.TYPE)) {
            return above;
        }
        return own.get(Link.TYPE) == Link.FREE || above.link() == NONE
                ? new Place(node, node, NONE)
                : new Place(node, above.body(), above.parentBody());
    }
}
