package dev.diorama.web.wire;

import dev.diorama.geometry.Shape;
import dev.diorama.geometry.ShapeKind;
import dev.diorama.scene.MeshRef;
import dev.diorama.scene.Zone;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node's {@code zone}, read and written. Its shape is spelled as that of a mesh is. */
final class ZoneJson {
    private ZoneJson() {}

    static Map<String, Object> of(Zone zone) {
        Map<String, Object> fields = new LinkedHashMap<>(NodeJson.mesh(new MeshRef.BuiltIn(zone.shape())));
        if (!zone.tags().isEmpty()) {
            fields.put("tags", zone.tags());
        }
        return fields;
    }

    static Zone merge(Value zone, @Nullable Zone current) {
        zone.expect(zone.json().isObject(), "an object such as {\"shape\": \"box\", \"size\": [4, 2, 4]}");
        zone.object(List.of("shape", "size", "radius", "tags"));
        ShapeKind kind = current != null && !zone.mentions("shape")
                ? current.shape().kind()
                : zone.required("shape").choice("box", "sphere").equals("box") ? ShapeKind.BOX : ShapeKind.SPHERE;
        // Another kind of shape starts afresh.
        Map<String, List<Double>> kept = current != null && current.shape().kind() == kind
                ? current.shape().dimensions()
                : Map.of();
        Map<String, List<Double>> dimensions = new HashMap<>();
        for (String name : List.of("size", "radius")) {
            List<Double> values = zone.merged(name, kept.get(name), ComponentsInput::dimension);
            if (values != null) {
                dimensions.put(name, values);
            }
        }
        return new Zone(
                zone.located(() -> new Shape(kind, dimensions)),
                zone.merged("tags", current == null ? List.of() : current.tags(), List.of(), ComponentsInput::tags));
    }
}
