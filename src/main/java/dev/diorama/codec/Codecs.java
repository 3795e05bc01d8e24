package dev.diorama.codec;

import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Implementations;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registry of components. */
public final class Codecs {
    /** In the order of their tags. */
    public static final List<ComponentCodec<?>> ALL = Implementations.of(ComponentCodec.class).stream()
            .<ComponentCodec<?>>map(codec -> codec)
            .sorted(Comparator.comparingInt(ComponentCodec::tag))
            .toList();

    private static final Map<String, ComponentCodec<?>> BY_KEY = ALL.stream()
            .collect(Collectors.toUnmodifiableMap(codec -> codec.type().key(), codec -> codec));

    /** Two codecs with one tag fail here. */
    private static final Map<Integer, ComponentCodec<?>> BY_TAG = ALL.stream()
            .flatMap(codec -> Stream.concat(Stream.of(codec.tag()), codec.earlierForms().keySet().stream())
                    .map(tag -> Map.<Integer, ComponentCodec<?>>entry(tag, codec)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private Codecs() {}

    /** Takes in the components that a node's JSON mentions. {@code current} is null where the node is written whole. */
    public static void merge(Value node, @Nullable Components current, Components.Builder into) {
        for (String field : node.json().propertyNames()) {
            ComponentCodec<?> codec = BY_KEY.get(field);
            if (codec != null) {
                merge(codec, node.get(field), current, into);
            }
        }
    }

    private static <T> void merge(
            ComponentCodec<T> codec, @Nullable Value given, @Nullable Components current, Components.Builder into) {
        into.set(
                codec.type(),
                given == null
                        ? null
                        : current == null
                                ? codec.fromWholeJson(given)
                                : codec.fromJson(given, current.get(codec.type())));
    }

    public static void putJson(Components own, Map<String, @Nullable Object> fields) {
        own.types().forEach(type -> fields.put(type.key(), toJson(of(type), own)));
    }

    private static <T> Object toJson(ComponentCodec<T> codec, Components own) {
        return codec.toJson(requireNonNull(own.get(codec.type())));
    }

    /** Each behind its tag. */
    public static void write(Components own, RecordWriter out) {
        own.types().forEach(type -> write(of(type), own, out));
    }

    private static <T> void write(ComponentCodec<T> codec, Components own, RecordWriter out) {
        codec.write(requireNonNull(own.get(codec.type())), out.u8(codec.tag()));
    }

    /** Reads the component that follows a tag. */
    public static void read(int tag, RecordReader in, Components.Builder into) {
        ComponentCodec<?> codec = BY_TAG.get(tag);
        if (codec == null) {
            throw new IllegalStateException("Unknown component " + tag);
        }
        read(codec, tag, in, into);
    }

    private static <T> void read(ComponentCodec<T> codec, int tag, RecordReader in, Components.Builder into) {
        into.set(
                codec.type(),
                tag == codec.tag()
                        ? codec.read(in)
                        : requireNonNull(codec.earlierForms().get(tag)).apply(in));
    }

    private static ComponentCodec<?> of(ComponentType<?> type) {
        return requireNonNull(BY_KEY.get(type.key()), "A component has no codec");
    }
}
