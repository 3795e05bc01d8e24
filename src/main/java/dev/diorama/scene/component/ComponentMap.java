package dev.diorama.scene.component;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A few components by their types. Immutable. They lie in the order of their keys, so equal maps have equal arrays. */
public final class ComponentMap {
    static final ComponentMap EMPTY = new ComponentMap(List.of(), List.of());

    /** Transient, so that the types do not count towards a scene's memory. */
    private final transient List<ComponentType<?>> types;

    private final List<Object> values;

    private ComponentMap(List<ComponentType<?>> types, List<Object> values) {
        this.types = types;
        this.values = values;
    }

    @SuppressWarnings("unchecked") // Only with() adds values, each beside its type.
    <T> @Nullable T get(ComponentType<T> type) {
        int at = types.indexOf(type);
        return at < 0 ? null : (T) values.get(at);
    }

    List<ComponentType<?>> types() {
        return types;
    }

    /** Null removes. */
    <T> ComponentMap with(ComponentType<T> type, @Nullable T value) {
        if (value == null && !types.contains(type)) {
            return this;
        }
        List<ComponentType<?>> newTypes = new ArrayList<>(types);
        List<Object> newValues = new ArrayList<>(values);
        int at = Collections.binarySearch(types, type, Comparator.comparing(ComponentType::key));
        if (at >= 0) {
            newTypes.remove(at);
            newValues.remove(at);
        }
        if (value != null) {
            newTypes.add(at < 0 ? ~at : at, type);
            newValues.add(at < 0 ? ~at : at, value);
        }
        return newTypes.isEmpty() ? EMPTY : new ComponentMap(List.copyOf(newTypes), List.copyOf(newValues));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ComponentMap map && types.equals(map.types) && values.equals(map.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return types + "=" + values;
    }
}
