package dev.diorama.store.page;

import static java.util.Objects.requireNonNull;

import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.guard.Memory;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads a tree of Diorama's records, lists, maps and plain values, by reflection, so that a new field needs no
 * code. A value that is there twice comes back as one. Only the build that wrote the bytes can read them.
 */
final class RecordTree {
    /** Writes the values that are none of those kinds. */
    interface OtherWriter {
        void write(Object value, RecordWriter out);
    }

    private enum Tag {
        NULL,
        SEEN,
        FLAG,
        INT,
        LONG,
        DOUBLE,
        TEXT,
        ENUM,
        LIST,
        MAP,
        RECORD,
        OTHER
    }

    private static final List<Tag> TAGS = List.of(Tag.values());
    private static final String OWN_PACKAGES = "dev.diorama.";

    private record Shape(List<Method> accessors, Constructor<?> constructor) {}

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            List<RecordComponent> components = List.of(type.getRecordComponents());
            try {
                return new Shape(
                        components.stream().map(RecordComponent::getAccessor).toList(),
                        type.getConstructor(components.stream()
                                .map(RecordComponent::getType)
                                .toArray(Class<?>[]::new)));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(type + " is not public", e);
            }
        }
    };

    private RecordTree() {}

    static void write(Object root, RecordWriter out, OtherWriter other) {
        new Writing(out, other).write(root);
    }

    static Object read(RecordReader in, Function<RecordReader, Object> other) {
        return requireNonNull(new Reading(in, other).read());
    }

    private static final class Writing {
        private final RecordWriter out;
        private final OtherWriter other;
        private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
        private final Map<Class<?>, Integer> types = new HashMap<>();

        Writing(RecordWriter out, OtherWriter other) {
            this.out = out;
            this.other = other;
        }

        void write(@Nullable Object value) {
            if (value == null) {
                start(Tag.NULL);
            } else if (value instanceof Boolean flag) {
                start(Tag.FLAG).flag(flag);
            } else if (value instanceof Integer number) {
                start(Tag.INT).count(Integer.toUnsignedLong(number));
            } else if (value instanceof Long number) {
                start(Tag.LONG).count(number);
            } else if (value instanceof Double number) {
                start(Tag.DOUBLE).f64(number);
            } else if (value instanceof Enum<?> choice) {
                start(Tag.ENUM);
                writeType(choice.getDeclaringClass());
                out.count(List.of(choice.getDeclaringClass().getEnumConstants()).indexOf(choice));
            } else if (seen.containsKey(value)) {
                start(Tag.SEEN).count(seen.get(value));
            } else {
                writeObject(value);
                seen.put(value, seen.size());
            }
        }

        private void writeObject(Object value) {
            if (value instanceof String text) {
                start(Tag.TEXT).text(text);
            } else if (value instanceof List<?> list) {
                start(Tag.LIST).count(list.size());
                list.forEach(this::write);
            } else if (value instanceof Map<?, ?> map) {
                start(Tag.MAP).count(map.size());
                map.forEach((key, held) -> {
                    write(key);
                    write(held);
                });
            } else if (value instanceof Record) {
                start(Tag.RECORD);
                writeType(value.getClass());
                SHAPES.get(value.getClass()).accessors().forEach(field -> write(call(() -> field.invoke(value))));
            } else {
                other.write(value, start(Tag.OTHER));
            }
        }

        private void writeType(Class<?> type) {
            out.count(types.getOrDefault(type, types.size()));
            if (types.putIfAbsent(type, types.size()) == null) {
                out.text(type.getName().substring(OWN_PACKAGES.length()));
            }
        }

        private RecordWriter start(Tag tag) {
            return out.u8(TAGS.indexOf(tag));
        }
    }

    private static final class Reading {
        private static final int BYTES_PER_VALUE = 64;

        private final RecordReader in;
        private final Function<RecordReader, Object> other;
        private final List<Object> seen = new ArrayList<>();
        private final List<Class<?>> types = new ArrayList<>();

        Reading(RecordReader in, Function<RecordReader, Object> other) {
            this.in = in;
            this.other = other;
        }

        @Nullable
        Object read() {
            return switch (TAGS.get(in.u8())) {
                case NULL -> null;
                case SEEN -> seen.get(in.count());
                case FLAG -> in.flag();
                case INT -> (int) in.longCount();
                case LONG -> in.longCount();
                case DOUBLE -> in.f64();
                case ENUM -> readType().getEnumConstants()[in.count()];
                case TEXT -> noted(in.text());
                case LIST -> noted(readMany(in.count()));
                case MAP -> noted(readMap());
                case RECORD -> noted(readRecord(SHAPES.get(readType())));
                case OTHER -> noted(other.apply(in));
            };
        }

        private Object noted(Object value) {
            Memory.reserve(BYTES_PER_VALUE, "Loading an asset");
            seen.add(value);
            return value;
        }

        private List<@Nullable Object> readMany(int count) {
            List<@Nullable Object> values = new ArrayList<>(count);
            while (values.size() < count) {
                values.add(read());
            }
            return Collections.unmodifiableList(values);
        }

        private Map<@Nullable Object, @Nullable Object> readMap() {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int left = in.count(); left > 0; left--) {
                map.put(read(), read());
            }
            return Collections.unmodifiableMap(map);
        }

        private Object readRecord(Shape shape) {
            Object[] fields = readMany(shape.accessors().size()).toArray();
            return requireNonNull(call(() -> shape.constructor().newInstance(fields)));
        }

        private Class<?> readType() {
            int number = in.count();
            if (number == types.size()) {
                String name = OWN_PACKAGES + in.text();
                types.add((Class<?>) requireNonNull(call(() -> Class.forName(name))));
            }
            return types.get(number);
        }
    }

    private interface Reflection {
        @Nullable
        Object run() throws ReflectiveOperationException;
    }

    private static @Nullable Object call(Reflection reflection) {
        try {
            return reflection.run();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A record does not fit its stored form", e);
        }
    }
}
