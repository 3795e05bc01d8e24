package dev.diorama.scene.component;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A kind of component, declared once beside its record. It tells the graph all that the graph needs to know of it. */
public final class ComponentType<T> {
    /** What the graph does for nodes that have such a component. */
    public enum Trait {
        /** {@code SpatialIndex.nodesWith} lists them. */
        INDEXED,
        /** A view decides how they are drawn. */
        VIEW_DEPENDENT,
        /** Values may be large, so nodes that look alike are not searched for an equal one to share. */
        BULKY,
        /** A new value in place of another is live data, which the history thins first. */
        LIVE
    }

    /**
     * A node that a component names. It must exist when the component is written, and may be deleted later.
     *
     * @param pointer to the id, within the component's JSON
     * @param purpose ends the sentence "There is no node 'x'"
     */
    public record Reference(String id, String pointer, Rule rule, String purpose) {}

    /** Where a named node must be. */
    public enum Rule {
        ANYWHERE,
        OUTSIDE_THE_SUBTREE,
        AMONG_THE_CHILDREN
    }

    private final String key;
    private final Set<Trait> traits;
    private final Function<T, List<String>> indexKeys;
    private final Function<T, List<Reference>> references;
    private final Predicate<T> animates;

    private ComponentType(
            String key,
            Set<Trait> traits,
            Function<T, List<String>> indexKeys,
            Function<T, List<Reference>> references,
            Predicate<T> animates) {
        this.key = key;
        this.traits = traits;
        this.indexKeys = indexKeys;
        this.references = references;
        this.animates = animates;
    }

    /** {@code key} is its field in a node's JSON. */
    public static <T> ComponentType<T> of(String key, Trait... traits) {
        return new ComponentType<>(key, Set.of(traits), value -> List.of(), value -> List.of(), value -> false);
    }

    /** Has its nodes listed under each of these keys. */
    public ComponentType<T> indexedBy(Function<T, List<String>> keys) {
        return new ComponentType<>(key, traits, keys, references, animates);
    }

    public ComponentType<T> referringTo(Function<T, List<Reference>> nodes) {
        return new ComponentType<>(key, traits, indexKeys, nodes, animates);
    }

    /** For values that make their node differ from its stored state at some time. */
    public ComponentType<T> animatingIf(Predicate<T> condition) {
        return new ComponentType<>(key, traits, indexKeys, references, condition);
    }

    public String key() {
        return key;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** These three are for a node that has such a component. */
    public List<String> indexKeysIn(Components components) {
        return indexKeys.apply(requireNonNull(components.get(this)));
    }

    public List<Reference> referencesIn(Components components) {
        return references.apply(requireNonNull(components.get(this)));
    }

    public boolean animates(Components components) {
        return animates.test(requireNonNull(components.get(this)));
    }

    @Override
    public String toString() {
        return key;
    }
}
