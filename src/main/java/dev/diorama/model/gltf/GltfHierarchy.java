package dev.diorama.model.gltf;

import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GltfValue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The trees that a glTF's nodes form, proved to be trees, and the part of them that its scene shows. */
final class GltfHierarchy {
    static final int NO_PARENT = -1;

    private final List<GltfValue> nodes;
    private final int[] parents;
    private final IntList shown;

    GltfHierarchy(GltfValue gltf, Loading loading) {
        nodes = gltf.get("nodes").items();
        parents = new int[nodes.size()];
        linkParents();
        int[] roots = IntStream.range(0, nodes.size())
                .filter(node -> parents[node] == NO_PARENT)
                .toArray();
        IntList all = depthFirst(roots);
        if (all.size() < nodes.size()) {
            throw nodes.get(nodeInCycle(all)).invalid("is its own ancestor: the hierarchy has a cycle");
        }
        int[] listed = sceneNodes(gltf, roots, loading);
        shown = depthFirst(detachTopmost(listed, all));
        int[] depths = new int[nodes.size()];
        for (int i = 0; i < shown.size(); i++) {
            int node = shown.getInt(i);
            depths[node] = parents[node] == NO_PARENT ? 1 : depths[parents[node]] + 1;
            loading.limits().checkHierarchyDepth(depths[node]);
        }
    }

    /** Depth first, with siblings in the file's order. */
    List<GltfValue> shown() {
        return shown.intStream().mapToObj(nodes::get).toList();
    }

    int parent(GltfValue node) {
        return parents[node.index()];
    }

    private void linkParents() {
        Arrays.fill(parents, NO_PARENT);
        for (GltfValue node : nodes) {
            for (GltfValue reference : node.get("children").items()) {
                GltfValue child = reference.resolve("nodes");
                if (parents[child.index()] != NO_PARENT) {
                    throw child.invalid(
                            "is a child twice: of nodes[" + parents[child.index()] + "] and " + node.path());
                }
                parents[child.index()] = node.index();
            }
        }
    }

    private IntList depthFirst(int[] roots) {
        IntList order = new IntArrayList();
        IntArrayList pending = new IntArrayList();
        for (int root : roots) {
            pending.push(root);
            while (!pending.isEmpty()) {
                int node = pending.popInt();
                order.add(node);
                List<GltfValue> children = nodes.get(node).get("children").items();
                for (int i = children.size() - 1; i >= 0; i--) {
                    pending.push((int) children.get(i).whole());
                }
            }
        }
        return order;
    }

    /** A node that no root reaches lies in a cycle or below one. */
    private int nodeInCycle(IntList reached) {
        BitSet seen = new BitSet();
        reached.forEach(seen::set);
        int node = seen.nextClearBit(0);
        while (!seen.get(node)) {
            seen.set(node);
            node = parents[node];
        }
        return node;
    }

    /** The default scene's nodes; else those of the first scene that has any; else all the roots. */
    private static int[] sceneNodes(GltfValue gltf, int[] roots, Loading loading) {
        List<GltfValue> filled = gltf.get("scenes").items().stream()
                .filter(scene -> !scene.get("nodes").items().isEmpty())
                .toList();
        if (filled.isEmpty()) {
            return roots;
        }
        GltfValue scene = gltf.get("scene").isPresent() ? gltf.get("scene").resolve("scenes") : filled.get(0);
        if (filled.stream().anyMatch(other -> other.index() != scene.index())) {
            loading.warn("The file has several scenes; only " + scene.path() + " is shown.");
        }
        return scene.get("nodes").items().stream()
                .mapToInt(reference -> reference.resolve("nodes").index())
                .distinct()
                .toArray();
    }

    /** Some exporters list a scene's inner nodes too. Those with no listed ancestor become the roots. */
    private int[] detachTopmost(int[] listed, IntList parentsFirst) {
        BitSet isListed = new BitSet();
        IntStream.of(listed).forEach(isListed::set);
        BitSet belowListed = new BitSet();
        parentsFirst.forEach(node -> {
            int parent = parents[node];
            if (parent != NO_PARENT && (isListed.get(parent) || belowListed.get(parent))) {
                belowListed.set(node);
            } else {
                parents[node] = NO_PARENT;
            }
        });
        return IntStream.of(listed).filter(node -> !belowListed.get(node)).toArray();
    }
}
