package dev.diorama.edit;

import static java.util.Objects.requireNonNull;

import dev.diorama.json.JsonOutput;
import dev.diorama.json.JsonTrees;
import dev.diorama.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Tells which node of a model's new version is which of the old. The surest sign comes first: the key, then a name that is
 * unique, then the path of names. Only among siblings of one name, or of none, do shape, pose and order decide.
 */
final class NodeMatcher {
    private static final int TOP = -1;

    /** Two nodes are never one unless this is equal. */
    private record Identity(@Nullable String key, @Nullable String name) {}

    private static final class Version {
        final List<Model.Node> nodes;
        final Map<Integer, List<Model.Node>> children;
        final Map<Integer, String> keys = new HashMap<>();

        /** By index: the index of the same node in the other version. */
        final Map<Integer, Integer> partners = new HashMap<>();

        Version(Model model, @Nullable DataPath key) {
            nodes = model.nodes();
            children = nodes.stream().collect(Collectors.groupingBy(Model.Node::parent));
            for (Model.Node node : key == null ? List.<Model.Node>of() : nodes) {
                String value = keyOf(node, key);
                if (value != null) {
                    keys.put(node.index(), value);
                }
            }
        }

        boolean isRobot() {
            return nodes.stream().anyMatch(node -> node.robot() != null);
        }

        Identity identity(Model.Node node) {
            return new Identity(keys.get(node.index()), node.name());
        }

        List<Model.Node> unmatched(List<Model.Node> among) {
            return among.stream()
                    .filter(node -> !partners.containsKey(node.index()))
                    .toList();
        }
    }

    private final Version old;
    private final Version fresh;

    private NodeMatcher(Model before, Model after, @Nullable DataPath key) {
        old = new Version(before, key);
        // A key that only the new version has cannot tell anything.
        fresh = new Version(after, old.keys.isEmpty() ? null : key);
    }

    /** By the index of a new node, that of the old one which it is. */
    static Map<Integer, Integer> match(Model before, Model after, @Nullable DataPath key) {
        NodeMatcher matcher = new NodeMatcher(before, after, key);
        matcher.run();
        return matcher.fresh.partners;
    }

    static @Nullable String keyOf(Model.Node node, @Nullable DataPath key) {
        String data = node.notes().data();
        JsonNode value = key == null || data == null ? MissingNode.getInstance() : key.in(JsonTrees.readData(data));
        return value.isMissingNode() || value.isNull() ? null : JsonOutput.toText(value);
    }

    private void run() {
        if (old.isRobot() || fresh.isRobot()) {
            // A robot's ids follow from its names, so a node that is paired in any other way could not keep its id.
            pairUnique(
                    old.nodes,
                    fresh.nodes,
                    (version, node) -> node.robot() == null
                            ? null
                            : new Identity(node.robot().id(), node.name()));
            return;
        }
        pairUnique(old.nodes, fresh.nodes, (version, node) -> version.keys.get(node.index()));
        pairUnique(old.nodes, fresh.nodes, (version, node) -> node.name() == null ? null : version.identity(node));
        Map<Integer, Integer> renamed = new HashMap<>();
        pairSiblings(TOP, TOP, renamed);
        for (Model.Node node : fresh.nodes) {
            Integer before = fresh.partners.getOrDefault(node.index(), renamed.get(node.index()));
            if (before != null) {
                pairSiblings(before, node.index(), renamed);
            }
        }
    }

    /** If one group is left over on each side it may have been renamed, and its children can still be themselves. */
    private void pairSiblings(int oldParent, int newParent, Map<Integer, Integer> renamed) {
        List<Model.Node> before = old.unmatched(old.children.getOrDefault(oldParent, List.of()));
        List<Model.Node> after = fresh.unmatched(fresh.children.getOrDefault(newParent, List.of()));
        if (before.isEmpty() || after.isEmpty()) {
            return;
        }
        pairInOrder(
                before,
                after,
                (version, node) ->
                        List.of(version.identity(node), node.pose(), shape(node), partnerOfChild(version, node)));
        pairInOrder(before, after, (version, node) -> List.of(version.identity(node), node.pose(), shape(node)));
        pairUnique(
                old.unmatched(before),
                fresh.unmatched(after),
                (version, node) -> List.of(version.identity(node), shape(node), partnerOfChild(version, node)));
        pairUnique(
                old.unmatched(before),
                fresh.unmatched(after),
                (version, node) -> List.of(version.identity(node), node.pose()));
        pairInOrder(before, after, Version::identity);
        if (old.unmatched(before).size() == 1 && fresh.unmatched(after).size() == 1) {
            renamed.put(
                    fresh.unmatched(after).get(0).index(),
                    old.unmatched(before).get(0).index());
        }
    }

    private static List<String> shape(Model.Node node) {
        return node.parts().stream().map(part -> part.geometry().mesh().hash()).toList();
    }

    /** A group with no name is known by what it holds: this is the lowest old index among its matched children. */
    private int partnerOfChild(Version version, Model.Node node) {
        return version.children.getOrDefault(node.index(), List.of()).stream()
                .map(Model.Node::index)
                .filter(version.partners::containsKey)
                .mapToInt(child -> version.equals(old) ? child : requireNonNull(version.partners.get(child)))
                .min()
                .orElse(TOP);
    }

    private interface Sign {
        /** Null if the node has none. */
        @Nullable
        Object of(Version version, Model.Node node);
    }

    private void pairUnique(List<Model.Node> before, List<Model.Node> after, Sign sign) {
        Map<Object, List<Model.Node>> olds = grouped(old, before, sign);
        grouped(fresh, after, sign).forEach((value, news) -> {
            List<Model.Node> alike = olds.getOrDefault(value, List.of());
            if (alike.size() == 1 && news.size() == 1) {
                pair(alike.get(0), news.get(0));
            }
        });
    }

    private void pairInOrder(List<Model.Node> before, List<Model.Node> after, Sign sign) {
        Map<Object, List<Model.Node>> olds = grouped(old, old.unmatched(before), sign);
        grouped(fresh, fresh.unmatched(after), sign).forEach((value, news) -> {
            List<Model.Node> alike = olds.getOrDefault(value, List.of());
            for (int i = 0; i < Math.min(alike.size(), news.size()); i++) {
                pair(alike.get(i), news.get(i));
            }
        });
    }

    private void pair(Model.Node before, Model.Node after) {
        if (!old.partners.containsKey(before.index()) && !fresh.partners.containsKey(after.index())) {
            old.partners.put(before.index(), after.index());
            fresh.partners.put(after.index(), before.index());
        }
    }

    private static Map<Object, List<Model.Node>> grouped(Version version, List<Model.Node> nodes, Sign sign) {
        Map<Object, List<Model.Node>> groups = new HashMap<>();
        for (Model.Node node : nodes) {
            Object value = sign.of(version, node);
            if (value != null) {
                groups.computeIfAbsent(value, unseen -> new ArrayList<>()).add(node);
            }
        }
        return groups;
    }
}
