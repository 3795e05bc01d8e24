package dev.diorama.model.threemf;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Zip;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The volumes of a slicer's project that steer the slicing and are not printed. They look like any mesh, and only the
 * slicer's settings tell them apart: PrusaSlicer's by ranges of an object's triangles, Bambu Studio's and OrcaSlicer's by
 * its components. Objects are those of the root part.
 */
final class SlicerVolumes {
    private static final String PRUSA = "Metadata/Slic3r_PE_model.config";
    private static final String BAMBU = "Metadata/model_settings.config";
    private static final int BYTES_PER_ELEMENT = 64;
    private static final Set<String> NEGATIVE = Set.of("NegativeVolume", "negative_part");
    private static final Set<String> STEERING = Set.of(
            "ParameterModifier",
            "SupportEnforcer",
            "SupportBlocker",
            "modifier_part",
            "support_enforcer",
            "support_blocker");

    private record Range(int first, int last) {}

    private record Component(int object, boolean printed) {}

    private final Map<Integer, List<Range>> ranges = new HashMap<>();
    private final Map<Integer, List<Component>> components = new HashMap<>();
    private final Map<Integer, Map<Integer, Boolean>> printedById = new HashMap<>();
    private final Loading loading;

    SlicerVolumes(Zip zip, Loading loading) {
        this.loading = loading;
        read(zip, PRUSA, this::readRanges);
        read(zip, BAMBU, this::readComponents);
    }

    /** An object without the triangles that are not printed. */
    ModelPart.Shape printed(int object, ModelPart.Shape shape) {
        List<Range> unprinted = ranges.get(object);
        if (unprinted == null) {
            return shape;
        }
        int count = shape.triangles().size() / ShapeParts.TRIANGLE;
        BitSet skipped = new BitSet();
        unprinted.forEach(range -> skipped.set(Math.min(range.first(), count), Math.min(range.last(), count - 1) + 1));
        loading.reserve((long) Integer.BYTES * shape.triangles().size());
        IntArrayList kept = new IntArrayList(shape.triangles().size());
        for (int triangle = skipped.nextClearBit(0); triangle < count; triangle = skipped.nextClearBit(triangle + 1)) {
            kept.addElements(
                    kept.size(), shape.triangles().elements(), ShapeParts.TRIANGLE * triangle, ShapeParts.TRIANGLE);
        }
        return new ModelPart.Shape(
                shape.name(), shape.group(), shape.property(), shape.vertices(), kept, shape.components());
    }

    /** Whether the component of {@code parent} at {@code place} is. Two components may use one object in different roles. */
    boolean isPrinted(int parent, int place, int object) {
        List<Component> listed = components.getOrDefault(parent, List.of());
        return (place < listed.size() && listed.get(place).object() == object)
                ? listed.get(place).printed()
                : printedById.getOrDefault(parent, Map.of()).getOrDefault(object, true);
    }

    private void read(Zip zip, String path, Consumer<Xml> reader) {
        try {
            if (zip.paths().contains(path)) {
                reader.accept(new Xml(zip.read(path), path));
            }
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.INVALID) {
                throw refusal;
            }
            loading.warn(refusal.detail() + " The slicer's modifiers may show.");
        }
    }

    private void readRanges(Xml xml) {
        int object = ModelPart.NONE;
        Range volume = null;
        while (xml.next()) {
            loading.reserve(BYTES_PER_ELEMENT);
            if (xml.name().equals("object")) {
                object = xml.index("id");
                volume = null;
            } else if (xml.name().equals("volume")) {
                volume = new Range(xml.index("firstid"), xml.index("lastid"));
                if (volume.last() < volume.first()) {
                    throw xml.damaged("has a volume that ends before it starts");
                }
            } else if (volume != null && !isPrinted(role(xml))) {
                ranges.computeIfAbsent(object, any -> new ArrayList<>()).add(volume);
            }
        }
    }

    /** Older projects say only that a volume is a modifier. */
    private static @Nullable String role(Xml metadata) {
        String value = metadata.optional("value");
        return switch (Objects.requireNonNullElse(metadata.optional("key"), "")) {
            case "volume_type" -> value;
            case "modifier" -> "1".equals(value) ? "ParameterModifier" : null;
            default -> null;
        };
    }

    private void readComponents(Xml xml) {
        int object = ModelPart.NONE;
        while (xml.next()) {
            loading.reserve(BYTES_PER_ELEMENT);
            if (xml.name().equals("object")) {
                object = xml.index("id");
            } else if (xml.name().equals("part")) {
                Component part = new Component(xml.index("id"), isPrinted(xml.optional("subtype")));
                components.computeIfAbsent(object, any -> new ArrayList<>()).add(part);
                printedById.computeIfAbsent(object, any -> new HashMap<>()).putIfAbsent(part.object(), part.printed());
            }
        }
    }

    private boolean isPrinted(@Nullable String role) {
        if (role != null && NEGATIVE.contains(role)) {
            loading.warn("The slicer's negative volumes are left out, and are not cut from the parts.");
            return false;
        }
        if (role != null && STEERING.contains(role)) {
            loading.warn("The slicer's modifiers, support blockers and support enforcers are left out.");
            return false;
        }
        return true;
    }
}
