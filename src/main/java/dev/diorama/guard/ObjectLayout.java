package dev.diorama.guard;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one object takes in the heap, and which others it holds. Diorama's own classes are read by reflection, so that a
 * new field is counted with no more code. Volatile and transient fields are left out: they hold what is {@link Cached}, small or constant.
 */
final class ObjectLayout {
    private static final String OWN_PACKAGES = "dev.diorama.";
    private static final int HEADER = 12;
    private static final int REFERENCE = Runtime.getRuntime().maxMemory() < 32_000_000_000L ? 4 : 8;
    private static final int CONTAINER_BYTES = 24;

    /** A hash table's entry, with its share of the table. */
    private static final int ENTRY_BYTES = 48;

    private static final Map<Class<?>, Integer> PRIMITIVE_BYTES = Map.of(
            boolean.class,
            1,
            byte.class,
            1,
            char.class,
            2,
            short.class,
            2,
            int.class,
            4,
            float.class,
            4,
            long.class,
            8,
            double.class,
            8);

    private enum Kind {
        LEAF,
        FIELDS,
        TEXT,
        NUMBERS,
        OBJECTS,
        COLLECTION,
        MAP,
        BUFFER
    }

    private static final ClassValue<ObjectLayout> OF_CLASS = new ClassValue<>() {
        @Override
        protected ObjectLayout computeValue(Class<?> type) {
            return new ObjectLayout(type);
        }
    };

    private final Kind kind;

    /** Of an instance, or of an array's element. */
    private final long bytes;

    private final List<Field> references = new ArrayList<>();

    private ObjectLayout(Class<?> type) {
        kind = kindOf(type);
        long sum = HEADER;
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    sum += PRIMITIVE_BYTES.getOrDefault(field.getType(), REFERENCE);
                    if (kind == Kind.FIELDS
                            && !field.getType().isPrimitive()
                            && (field.getModifiers() & (Modifier.VOLATILE | Modifier.TRANSIENT)) == 0
                            && field.trySetAccessible()) {
                        references.add(field);
                    }
                }
            }
        }
        bytes = type.isArray()
                ? PRIMITIVE_BYTES.getOrDefault(type.getComponentType(), REFERENCE)
                : Enum.class.isAssignableFrom(type) ? 0 : (sum + 7) & ~7L;
    }

    private static Kind kindOf(Class<?> type) {
        if (type.isArray()) {
            return type.getComponentType().isPrimitive() ? Kind.NUMBERS : Kind.OBJECTS;
        }
        if (type == String.class) {
            return Kind.TEXT;
        }
        if (Collection.class.isAssignableFrom(type)) {
            return Kind.COLLECTION;
        }
        if (Map.class.isAssignableFrom(type)) {
            return Kind.MAP;
        }
        if (Buffer.class.isAssignableFrom(type)) {
            return Kind.BUFFER;
        }
        boolean isOwn =
                type.getName().startsWith(OWN_PACKAGES) && type != Cached.class && !Enum.class.isAssignableFrom(type);
        return isOwn ? Kind.FIELDS : Kind.LEAF;
    }

    static ObjectLayout of(Object value) {
        return OF_CLASS.get(value.getClass());
    }

    /** Without the objects that it holds. */
    long ownBytes(Object value) {
        return switch (kind) {
            case LEAF, FIELDS -> bytes;
            case TEXT -> HeapSizes.of((String) value);
            case NUMBERS, OBJECTS -> HeapSizes.ofArray(bytes * Array.getLength(value));
            case COLLECTION ->
                container(((Collection<?>) value).size(), value instanceof List ? REFERENCE : ENTRY_BYTES);
            case MAP -> container(((Map<?, ?>) value).size(), ENTRY_BYTES);
            case BUFFER ->
                bytes
                        + HeapSizes.ofArray((long) ((Buffer) value).capacity()
                                * (value instanceof ByteBuffer ? 1 : value instanceof DoubleBuffer ? 8 : 4));
        };
    }

    /** Empty ones are nearly always one shared constant. */
    private long container(int size, int bytesEach) {
        return size == 0 ? 0 : bytes + CONTAINER_BYTES + (long) size * bytesEach;
    }

    /** Nulls among them. */
    void forEachHeld(Object value, Consumer<@Nullable Object> action) {
        switch (kind) {
            case FIELDS -> references.forEach(field -> action.accept(read(field, value)));
            case OBJECTS -> Arrays.asList((Object[]) value).forEach(action);
            case COLLECTION -> ((Collection<?>) value).forEach(action);
            case MAP ->
                ((Map<?, ?>) value).forEach((key, held) -> {
                    action.accept(key);
                    action.accept(held);
                });
            default -> {}
        }
    }

    /** Whether such an object is too small to be worth counting only once. */
    boolean isSmallLeaf(Object value, long limit) {
        return (kind == Kind.LEAF
                        || kind == Kind.TEXT
                        || kind == Kind.NUMBERS
                        || (kind == Kind.FIELDS && references.isEmpty()))
                && ownBytes(value) < limit;
    }

    private static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError("The field was made accessible", e);
        }
    }
}
