package dev.diorama.web.rest;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.edit.NodeEditor;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.Components;
import dev.diorama.scene.SceneGraph;
import dev.diorama.web.wire.NodeJson;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Pages through a scene's nodes. A node that stays as it is between two pages is listed exactly once. */
final class NodeListing {
    static final List<String> PARAMETERS = List.of("parent", "under", "name", "tag", "limit", "cursor");

    private final Value query;
    private final int limit;
    private final @Nullable String name;
    private final @Nullable String tag;

    NodeListing(Value query) {
        this.query = query;
        this.limit = Page.limit(query);
        this.name = query.optional("name", Value::text);
        this.tag = query.optional("tag", Value::text);
    }

    Page<NodeJson> page(SceneGraph graph) {
        String under = query.optional("under", Value::text);
        IntPredicate wanted = under == null ? node -> true : descendants(graph, NodeEditor.existing(graph, under))::get;
        wanted = wanted.and(node -> matches(graph.components(node)));
        String parent = query.optional("parent", Value::text);
        if (parent == null) {
            return byHandle(graph, wanted);
        }
        return children(graph, parent.isEmpty() ? ROOT : NodeEditor.existing(graph, parent), wanted);
    }

    private boolean matches(Components own) {
        return (name == null || name.equals(own.name()))
                && (tag == null || own.tags().contains(tag));
    }

    private static BitSet descendants(SceneGraph graph, int top) {
        BitSet nodes = new BitSet();
        for (int node = graph.nextInSubtree(top, top); node != NONE; node = graph.nextInSubtree(node, top)) {
            nodes.set(node);
        }
        return nodes;
    }

    private Page<NodeJson> byHandle(SceneGraph graph, IntPredicate wanted) {
        List<NodeJson> items = new ArrayList<>();
        int from = Math.max(0, requireNonNullElse(Page.position(query, Integer::valueOf), 0));
        for (int node = from; node < graph.handleLimit(); node++) {
            if (graph.exists(node) && wanted.test(node)) {
                if (items.size() == limit) {
                    return new Page<>(items, Page.cursor(Integer.toString(node)));
                }
                items.add(NodeJson.of(graph, node));
            }
        }
        return new Page<>(items, null);
    }

    /** Children come in their own order. The cursor names the nodes on both sides of the cut; one of them may go. */
    private Page<NodeJson> children(SceneGraph graph, int parent, IntPredicate wanted) {
        List<NodeJson> items = new ArrayList<>();
        Integer from = Page.position(query, position -> resume(graph, parent, position));
        for (int node = from != null ? from : graph.firstChild(parent); node != NONE; node = graph.nextSibling(node)) {
            if (wanted.test(node)) {
                if (items.size() == limit) {
                    return new Page<>(items, Page.cursor(items.get(limit - 1).id() + "/" + graph.id(node)));
                }
                items.add(NodeJson.of(graph, node));
            }
        }
        return new Page<>(items, null);
    }

    private static int resume(SceneGraph graph, int parent, String position) {
        String[] ids = position.split("/", -1);
        if (ids.length != 2) {
            throw new IllegalArgumentException(position);
        }
        int last = graph.find(ids[0]);
        if (last != NONE && graph.parent(last) == parent) {
            return graph.nextSibling(last);
        }
        int next = graph.find(ids[1]);
        if (next != NONE && graph.parent(next) == parent) {
            return next;
        }
        throw new Refusal(Refusal.Kind.GONE, "The nodes at this cursor have left their parent. List it again.");
    }
}
