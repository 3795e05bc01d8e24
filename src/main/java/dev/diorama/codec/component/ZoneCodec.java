package dev.diorama.codec.component;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Zone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's {@code zone}. */
final class ZoneCodec implements ComponentCodec<Zone> {

    @Override
    public ComponentType<Zone> type() {
        return Zone.TYPE;
    }

    @Override
    public Zone fromJson(Value given, @Nullable Zone current) {
        given.expect(given.json().isObject(), "an object such as {\"shape\": \"box\", \"size\": [4, 2, 4]}");
        given.object(List.of("shape", "size", "radius", "tags"));
        ShapeKind kind = current != null && !given.mentions("shape")
                ? current.shape().kind()
                : given.required("shape").choice("box", "sphere").equals("box") ? ShapeKind.BOX : ShapeKind.SPHERE;
        // Another kind of shape starts afresh.
        Map<String, List<Double>> kept = current != null && current.shape().kind() == kind
                ? current.shape().dimensions()
                : Map.of();
        Map<String, List<Double>> dimensions = new HashMap<>();
        for (String name : List.of("size", "radius")) {
            List<Double> values = given.merged(name, kept.get(name), CommonForms::dimension);
            if (values != null) {
                dimensions.put(name, values);
            }
        }
        return new Zone(
                given.located(() -> new Shape(kind, dimensions)),
                given.merged("tags", current == null ? List.of() : current.tags(), List.of(), CommonForms::tags));
    }

    @Override
    public Object toJson(Zone value) {
        Map<String, Object> fields = CommonForms.shape(value.shape());
        if (!value.tags().isEmpty()) {
            fields.put("tags", value.tags());
        }
        return fields;
    }

    @Override
    public int tag() {
        return 24;
    }

    @Override
    public void write(Zone value, RecordWriter out) {
        Values.write(value.shape(), out);
        value.tags().forEach(out.count(value.tags().size())::text);
    }

    @Override
    public Zone read(RecordReader in) {
        return new Zone(
                Values.shape(in), Stream.generate(in::text).limit(in.count()).toList());
    }
}
