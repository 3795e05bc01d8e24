package dev.diorama.view.list;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.scene.component.Part;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Sorts a draw list: opaque items first, grouped by mesh and then material; then blended ones, far to near. */
public final class DrawOrder {
    private DrawOrder() {}

    /** The items' indices, in the order to draw them. */
    public static int[] of(DrawList list) {
        DrawItems items = list.items();
        int[] order = new int[items.size()];
        int opaque = 0;
        int blended = order.length;
        for (int item = 0; item < order.length; item++) {
            order[items.part(item).material().isBlended() ? --blended : opaque++] = item;
        }
        groupByState(items, order, opaque);
        sortFarToNear(list, order, opaque);
        return order;
    }

    private static void groupByState(DrawItems items, int[] order, int count) {
        // Most items share their part's very object, so the slower comparison by value runs once for each object.
        IdentityHashMap<Part, Integer> groupOfObject = new IdentityHashMap<>();
        Map<Part, Integer> groupOfValue = new HashMap<>();
        List<String> meshOfGroup = new ArrayList<>();
        Function<Part, Integer> findGroup = part -> groupOfValue.computeIfAbsent(part, unseen -> {
            meshOfGroup.add(unseen.geometry().mesh().hash());
            return meshOfGroup.size() - 1;
        });
        int[] group = new int[count];
        for (int i = 0; i < count; i++) {
            group[i] = groupOfObject.computeIfAbsent(items.part(order[i]), findGroup);
        }
        int[] byMesh = IntStream.range(0, meshOfGroup.size()).toArray();
        IntArrays.mergeSort(byMesh, (a, b) -> meshOfGroup.get(a).compareTo(meshOfGroup.get(b)));
        int[] rank = new int[byMesh.length];
        for (int place = 0; place < rank.length; place++) {
            rank[byMesh[place]] = place;
        }
        for (int i = 0; i < count; i++) {
            group[i] = rank[group[i]];
        }
        IntArrays.radixSort(group, order, 0, count);
    }

    private static void sortFarToNear(DrawList list, int[] order, int from) {
        if (from == order.length) {
            return;
        }
        DrawItems items = list.items();
        double[] depth = new double[order.length];
        double[] box = new double[Boxes.STRIDE];
        for (int i = from; i < order.length; i++) {
            depth[order[i]] = items.depth(order[i], list.camera(), box);
        }
        // The key breaks ties, so that a client that sorts for itself can arrive at the same order.
        IntArrays.quickSort(
                order,
                from,
                order.length,
                (a, b) -> depth[a] == depth[b]
                        ? items.key(a).compareTo(items.key(b))
                        : Double.compare(depth[b], depth[a]));
    }
}
