package dev.diorama.scene.kernel;

import dev.diorama.guard.RetainedSize;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.slot.Renumbering;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which live nodes have a kind of component, or use a mesh or an asset: all without a walk of the scene. */
public final class ComponentIndex {
    private static final int RECENT = 1024;
    private static final int BYTES_PER_MEMBER = 16;
    private static final int BYTES_PER_SET = 160;

    private record Key(ComponentType<?> type, String key) {}

    /** Billboards, and nodes with levels of detail. */
    public final IntSet viewDependent = new IntOpenHashSet();

    /** The nodes that have controllers, play a clip or are deformed. */
    public final IntSet lively = new IntLinkedOpenHashSet();

    /** Rises whenever a joint may have come, gone or changed its place in the hierarchy. */
    long jointEdits;

    private final Map<ComponentType<?>, IntSet> byType = new HashMap<>();
    private final Map<Key, IntSet> byKey = new HashMap<>();
    private final Map<String, IntSet> meshUsers = new HashMap<>();
    private final Map<Components.Placement, IntSet> assetUsers = new HashMap<>();
    private final @Nullable Components[] recent = new Components[RECENT];
    private final RetainedSize size;

    /** Counts the components of the live nodes in {@code size}. */
    ComponentIndex(RetainedSize size) {
        this.size = size;
    }

    /** An equal object that another node may already hold. A small cache catches the usual runs of like nodes. */
    Components share(Components components) {
        if (!isQuickToCompare(components)) {
            return components;
        }
        int at = components.hashCode() & (RECENT - 1);
        Components known = recent[at];
        if (known != null && components.equals(known)) {
            return known;
        }
        recent[at] = components;
        return components;
    }

    private static boolean isQuickToCompare(Components components) {
        return components.origin() == null
                && components.types().stream().noneMatch(type -> type.is(ComponentType.Trait.BULKY))
                && components.images().isEmpty();
    }

    public IntSet with(ComponentType<?> type) {
        return byType.getOrDefault(type, IntSets.emptySet());
    }

    public IntSet with(ComponentType<?> type, String key) {
        return byKey.getOrDefault(new Key(type, key), IntSets.emptySet());
    }

    public IntSet meshUsers(String mesh) {
        return meshUsers.getOrDefault(mesh, IntSets.emptySet());
    }

    public Set<Components.Placement> assetsInUse() {
        return Set.copyOf(assetUsers.keySet());
    }

    public int anyUserOf(String asset) {
        return assetUsers.entrySet().stream()
                .filter(users -> users.getKey().asset().equals(asset))
                .mapToInt(users -> users.getValue().iterator().nextInt())
                .findAny()
                .orElse(NodeTable.NONE);
    }

    void renumber(Renumbering slots) {
        jointEdits++;
        List.of(viewDependent, lively).forEach(slots::applyTo);
        List.of(byType, byKey, meshUsers, assetUsers)
                .forEach(sets -> sets.values().forEach(slots::applyTo));
    }

    void add(int node, Components components) {
        size.retain(components);
        update(node, components, true);
    }

    void remove(int node, Components components) {
        update(node, components, false);
        if (size.release(components) && isQuickToCompare(components)) {
            recent[components.hashCode() & (RECENT - 1)] = null;
        }
    }

    private void update(int node, Components components, boolean present) {
        boolean isLively = components.playback() != null
                || (components.origin() != null && components.origin().isDeformed());
        for (ComponentType<?> type : components.types()) {
            if (type.is(ComponentType.Trait.INDEXED)) {
                update(byType, type, node, present);
            }
            if (type.is(ComponentType.Trait.VIEW_DEPENDENT)) {
                update(viewDependent, node, present);
            }
            for (String key : type.indexKeysIn(components)) {
                update(byKey, new Key(type, key), node, present);
            }
            isLively |= type.animates(components);
        }
        jointEdits += components.has(Joint.TYPE) ? 1 : 0;
        if (isLively) {
            update(lively, node, present);
        }
        if (components.mesh() instanceof MeshRef.Stored stored) {
            update(meshUsers, stored.id(), node, present);
        }
        Components.Placement model = components.model();
        if (model != null) {
            update(assetUsers, model, node, present);
        }
        for (MaterialOverride.AssetImage texture : components.images()) {
            update(assetUsers, new Components.Placement(texture.asset(), texture.hash()), node, present);
        }
    }

    private <K> void update(Map<K, IntSet> users, K key, int node, boolean present) {
        int sets = users.size();
        IntSet set = users.computeIfAbsent(key, unused -> new IntOpenHashSet(2));
        update(set, node, present);
        if (set.isEmpty()) {
            users.remove(key);
        }
        size.add((long) (users.size() - sets) * BYTES_PER_SET);
    }

    private void update(IntSet set, int node, boolean present) {
        if (present ? set.add(node) : set.remove(node)) {
            size.add(present ? BYTES_PER_MEMBER : -BYTES_PER_MEMBER);
        }
    }
}
