package dev.diorama.web.rest;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Metadata;
import dev.diorama.web.wire.Page;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window on the rows that a tree view of a scene would show. The caller says which nodes are unfolded, so it keeps no
 * tree of its own, and can jump to any row.
 */
final class Outline {
    private static final List<String> FIELDS = List.of("open", "reveal", "search", "kind", "under", "offset", "limit");

    enum Kind {
        CAMERA,
        LIGHT,
        MODEL,
        MESH,
        GROUP;

        static Kind of(Components own) {
            if (own.get(Camera.TYPE) != null) {
                return CAMERA;
            }
            if (own.get(Light.TYPE) != null) {
                return LIGHT;
            }
            if (own.model() != null) {
                return MODEL;
            }
            return own.mesh() != null
                            || (own.origin() != null && !own.origin().parts().isEmpty())
                    ? MESH
                    : GROUP;
        }
    }

    record Rows(
            long revision,
            int total,
            int offset,
            List<Row> rows,
            @Nullable Revealed revealed) {}

    record Row(
            String id,
            @Nullable String name,
            String kind,
            int depth,
            int childCount,
            boolean visible,
            boolean hidden,
            @Nullable String placedBy) {}

    record Revealed(int row, List<String> ancestors) {}

    private final List<String> open;
    private final @Nullable String reveal;
    private final @Nullable String search;
    private final @Nullable Kind kind;
    private final @Nullable String under;
    private final int offset;
    private final int limit;

    Outline(Value body) {
        body.object(FIELDS);
        open = requireNonNullElse(
                body.optional(
                        "open", ids -> ids.elements().stream().map(Value::text).toList()),
                List.of());
        reveal = body.optional("reveal", Value::text);
        search = body.optional("search", Value::text);
        kind = body.optional("kind", name -> name.choice(Kind.class));
        under = body.optional("under", Value::text);
        offset = requireNonNullElse(body.optional("offset", first -> (int) first.whole(0, Integer.MAX_VALUE)), 0);
        limit = Page.limit(body);
    }

    /** Ids that name no node are passed over: the scene may have moved on since the caller saw them. */
    Rows of(SceneGraph graph) {
        int revealed = reveal == null ? NONE : graph.find(reveal);
        IntList ancestors = new IntArrayList();
        for (int node = revealed; node != NONE && graph.parent(node) != ROOT; node = graph.parent(node)) {
            ancestors.add(graph.parent(node));
        }
        IntArrayList nodes = isFiltered() ? matches(graph) : unfolded(graph, ancestors);
        int row = nodes.indexOf(revealed);
        int first = row < 0 ? offset : Math.max(0, row - limit / 2);
        return new Rows(
                graph.revision(),
                nodes.size(),
                first,
                nodes.intStream()
                        .skip(first)
                        .limit(limit)
                        .mapToObj(node -> row(graph, node))
                        .toList(),
                row < 0
                        ? null
                        : new Revealed(
                                row, ancestors.intStream().mapToObj(graph::id).toList()));
    }

    private boolean isFiltered() {
        return search != null || kind != null || under != null;
    }

    private IntArrayList unfolded(SceneGraph graph, IntList ancestors) {
        BitSet unfolded = new BitSet();
        open.stream().mapToInt(graph::find).filter(node -> node != NONE).forEach(unfolded::set);
        ancestors.forEach(unfolded::set);
        SpatialIndex index = graph.spatial();
        IntArrayList nodes = new IntArrayList();
        int node = graph.firstChild(ROOT);
        while (node != NONE) {
            nodes.add(node);
            node = unfolded.get(node) ? graph.nextInSubtree(node, ROOT) : index.nextOutside(node, ROOT);
        }
        return nodes;
    }

    private IntArrayList matches(SceneGraph graph) {
        IntArrayList nodes = new IntArrayList();
        int top = under == null ? ROOT : graph.find(under);
        for (int node = top == NONE ? NONE : graph.firstChild(top);
                node != NONE;
                node = graph.nextInSubtree(node, top)) {
            Components own = graph.components(node);
            if ((kind == null || kind == Kind.of(own)) && (holdsSearch(graph.id(node)) || isNamedOrTagged(own))) {
                nodes.add(node);
            }
        }
        return nodes;
    }

    private boolean isNamedOrTagged(Components own) {
        String name = own.get(Metadata.NAME);
        return (name != null && holdsSearch(name))
                || (!own.list(Metadata.TAGS).isEmpty()
                        && own.list(Metadata.TAGS).stream().anyMatch(this::holdsSearch));
    }

    private boolean holdsSearch(String text) {
        if (search == null) {
            return true;
        }
        for (int at = 0; at <= text.length() - search.length(); at++) {
            if (text.regionMatches(true, at, search, 0, search.length())) {
                return true;
            }
        }
        return false;
    }

    private static Row row(SceneGraph graph, int node) {
        int children = 0;
        for (int child = graph.firstChild(node); child != NONE; child = graph.nextSibling(child)) {
            children++;
        }
        Components own = graph.components(node);
        return new Row(
                graph.id(node),
                own.get(Metadata.NAME),
                Names.of(Kind.of(own)),
                graph.depth(node) - 1,
                children,
                own.visible(),
                graph.spatial().isHidden(node),
                own.origin() == null ? null : own.origin().placer());
    }
}
