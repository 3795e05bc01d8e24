package dev.diorama.web.rest;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.edit.NodeEditor;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Metadata;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.node.NodeJson;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages through a scene's nodes. A node that stays as it is between two pages is listed exactly once. */
final class NodeListing {
    static final List<String> PARAMETERS =
            List.of("id", "parent", "under", "name", "tag", "where", "fields", "maxChildren", "limit", "cursor");

    private final Value query;
    private final int limit;
    private final int maxChildren;
    private final @Nullable String name;
    private final List<String> tags;
    private final DataFilter where;
    private final Set<String> fields;

    NodeListing(Value query) {
        this.query = query;
        this.limit = Page.limit(query);
        this.maxChildren = requireNonNullElse(
                query.optional("maxChildren", most -> (int) most.whole(0, Integer.MAX_VALUE)), Integer.MAX_VALUE);
        this.name = query.optional("name", Value::text);
        this.tags = repeated("tag").stream().map(Value::text).toList();
        this.where = new DataFilter(repeated("where"));
        this.fields = Set.copyOf(requireNonNullElse(query.optional("fields", NodeListing::fields), NodeJson.FIELDS));
    }

    private List<Value> repeated(String parameter) {
        return requireNonNullElse(query.optional(parameter, Value::elements), List.of());
    }

    private static List<String> fields(Value given) {
        List<String> names =
                Stream.of(given.text().split(",", -1)).map(String::strip).toList();
        for (String name : names) {
            if (!NodeJson.FIELDS.contains(name)) {
                throw Refusal.invalid("A node has no field " + Refusal.quote(name) + ". 'fields' takes any of "
                        + String.join(", ", NodeJson.FIELDS) + ".");
            }
        }
        return names;
    }

    /** Tests the nodes' data ahead of {@link #page}, and holds the scene only to copy the references to it. */
    void prepare(Scenes scenes, Read read) {
        if (!where.isEmpty() && query.get("id") == null) {
            where.prepare(scenes.read(
                    read,
                    (graph, time) -> IntStream.range(0, graph.handleLimit())
                            .filter(graph::exists)
                            .mapToObj(graph::components)
                            .filter(own -> own.has(Metadata.DATA) && isNamedAndTagged(own))
                            .map(own -> requireNonNull(own.get(Metadata.DATA)))
                            .toList()));
        }
    }

    Page<NodeJson> page(SceneGraph graph, double time) {
        String under = query.optional("under", Value::text);
        IntPredicate wanted = under == null ? node -> true : descendants(graph, NodeEditor.existing(graph, under))::get;
        wanted = wanted.and(node -> matches(graph.components(node)));
        String parent = query.optional("parent", Value::text);
        String id = query.optional("id", Value::text);
        if (id != null) {
            int node = graph.find(id);
            boolean found = node != NONE
                    && wanted.test(node)
                    && (parent == null || graph.parent(node) == parentOf(graph, parent));
            return new Page<>(
                    found ? NodeJson.allOf(graph, time, new int[] {node}, maxChildren, fields) : List.of(), null);
        }
        if (parent == null) {
            return oldestFirst(graph, time, wanted);
        }
        return children(graph, time, parentOf(graph, parent), wanted);
    }

    private static int parentOf(SceneGraph graph, String parameter) {
        return parameter.isEmpty() ? ROOT : NodeEditor.existing(graph, parameter);
    }

    private boolean matches(Components own) {
        return isNamedAndTagged(own) && where.matches(own.get(Metadata.DATA));
    }

    private boolean isNamedAndTagged(Components own) {
        return (name == null || name.equals(own.get(Metadata.NAME)))
                && (tags.isEmpty() || own.list(Metadata.TAGS).containsAll(tags));
    }

    private static BitSet descendants(SceneGraph graph, int top) {
        BitSet nodes = new BitSet();
        for (int node = graph.nextInSubtree(top, top); node != NONE; node = graph.nextInSubtree(node, top)) {
            nodes.set(node);
        }
        return nodes;
    }

    /** One pass keeps the oldest nodes after the cursor in a heap. */
    private Page<NodeJson> oldestFirst(SceneGraph graph, double time, IntPredicate wanted) {
        long from = requireNonNullElse(Page.position(query, Long::valueOf), 0L);
        IntHeapPriorityQueue youngestFirst =
                new IntHeapPriorityQueue((a, b) -> Long.compare(graph.ordinal(b), graph.ordinal(a)));
        long tooYoung = Long.MAX_VALUE;
        for (int node = 0; node < graph.handleLimit(); node++) {
            long ordinal = graph.ordinal(node);
            if (ordinal >= from && ordinal < tooYoung && graph.exists(node) && wanted.test(node)) {
                youngestFirst.enqueue(node);
                if (youngestFirst.size() > limit) {
                    tooYoung = graph.ordinal(youngestFirst.dequeueInt());
                }
            }
        }
        int[] items = new int[youngestFirst.size()];
        for (int i = items.length - 1; i >= 0; i--) {
            items[i] = youngestFirst.dequeueInt();
        }
        return new Page<>(
                NodeJson.allOf(graph, time, items, maxChildren, fields),
                tooYoung == Long.MAX_VALUE ? null : Page.cursor(Long.toString(tooYoung)));
    }

    /** Children come in their own order. The cursor names the nodes on both sides of the cut; one of them may go. */
    private Page<NodeJson> children(SceneGraph graph, double time, int parent, IntPredicate wanted) {
        IntArrayList items = new IntArrayList();
        String next = null;
        Integer from = Page.position(query, position -> resume(graph, parent, position));
        for (int node = from != null ? from : graph.firstChild(parent);
                node != NONE && next == null;
                node = graph.nextSibling(node)) {
            if (!wanted.test(node)) {
                continue;
            }
            if (items.size() < limit) {
                items.add(node);
            } else {
                next = Page.cursor(graph.id(items.topInt()) + "/" + graph.id(node));
            }
        }
        return new Page<>(NodeJson.allOf(graph, time, items.toIntArray(), maxChildren, fields), next);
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
