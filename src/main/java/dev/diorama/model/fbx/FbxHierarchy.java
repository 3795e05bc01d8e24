package dev.diorama.model.fbx;

import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.file.FbxRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tree of an FBX's models, numbered depth first from 1, and which of them are hidden. */
final class FbxHierarchy {
    private static final int BYTES_PER_NODE = 1000;

    /** Of a level's {@code DisplayLevels}. */
    private static final int ALWAYS_SHOWN = 1;

    private static final int NEVER_SHOWN = 2;

    private final Map<FbxObject, FbxObject> parents = new HashMap<>();
    private final Map<FbxObject, List<FbxObject>> children = new HashMap<>();
    private final Map<FbxObject, FbxNode> nodes = new LinkedHashMap<>();
    private final Set<FbxObject> hidden = new HashSet<>();
    private final Loading loading;

    FbxHierarchy(FbxFile file, Loading loading) {
        this.loading = loading;
        List<FbxObject> models = file.objects("Model");
        loading.limits().checkNodes(models.size() + 1L);
        loading.reserve((long) BYTES_PER_NODE * models.size());
        file.root().sources("Model").forEach(model -> adopt(file.root(), model));
        models.forEach(parent -> parent.sources("Model").forEach(model -> adopt(parent, model)));
        models.stream().filter(model -> !parents.containsKey(model)).forEach(model -> adopt(file.root(), model));
        Deque<FbxObject> pending = new ArrayDeque<>(List.of(file.root()));
        while (!pending.isEmpty()) {
            FbxObject model = pending.pop();
            if (!model.equals(file.root())) {
                nodes.put(model, new FbxNode(model, nodes.size() + 1, nodes.get(parents.get(model))));
            }
            List<FbxObject> below = children(model);
            for (int i = below.size() - 1; i >= 0; i--) {
                pending.push(below.get(i));
            }
        }
        if (nodes.size() < models.size()) {
            throw FbxRecord.damaged("its hierarchy has a cycle");
        }
        findHidden(file);
    }

    /** Parents before their children. */
    Collection<FbxNode> nodes() {
        return nodes.values();
    }

    @Nullable
    FbxNode node(FbxObject model) {
        return nodes.get(model);
    }

    List<FbxObject> children(FbxObject model) {
        return children.getOrDefault(model, List.of());
    }

    boolean isHidden(FbxNode node) {
        return hidden.contains(node.model);
    }

    private void adopt(FbxObject parent, FbxObject model) {
        FbxObject first = parents.putIfAbsent(model, parent);
        if (first == null) {
            children.computeIfAbsent(parent, any -> new ArrayList<>()).add(model);
        } else if (!first.equals(parent)) {
            loading.warn("The node " + model.quoted() + " has several parents, and is shown under only one.");
        }
    }

    private void findHidden(FbxFile file) {
        file.objects("CollectionExclusive").stream()
                .filter(layer -> layer.subtype().equals("DisplayLayer") && layer.number("Show", 1) == 0)
                .forEach(layer -> hidden.addAll(layer.sources("Model")));
        for (FbxObject model : nodes.keySet()) {
            if (model.number("Visibility", 1) == 0 || model.number("Show", 1) == 0) {
                hidden.add(model);
            }
        }
        for (FbxObject model : nodes.keySet()) {
            model.sources("NodeAttribute", "LodGroup").stream()
                    .findFirst()
                    .ifPresent(group -> showOneLevel(model, group));
        }
        for (FbxObject model : nodes.keySet()) {
            if (!hidden.contains(model)
                    && hidden.contains(parents.get(model))
                    && model.number("Visibility Inheritance", 1) == 0) {
                loading.warn("The node " + model.quoted() + " is hidden with its parent, though the file shows it.");
            }
        }
    }

    /** The level that the author pinned, or else the finest that is not ruled out. */
    private void showOneLevel(FbxObject model, FbxObject group) {
        List<FbxObject> levels = children(model);
        FbxObject shown = null;
        for (int i = 0; i < levels.size(); i++) {
            int display = (int) group.number("DisplayLevels|Level" + i, 0);
            if (display == ALWAYS_SHOWN) {
                shown = levels.get(i);
                break;
            }
            shown = shown == null && display != NEVER_SHOWN ? levels.get(i) : shown;
        }
        // Maya saves the visibility that its viewport gave each level, which says nothing of the level.
        hidden.addAll(levels);
        hidden.remove(shown);
    }
}
