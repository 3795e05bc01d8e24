package dev.diorama.web.wire.document;

import dev.diorama.json.Value;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Metadata;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a model's file may give a node though no route would take it: a name with half a surrogate pair, or a field of
 * view next to nothing. A backup holds these, so a restore takes them past the routes' checks.
 */
record AsInFile(@Nullable String name, @Nullable Double fovYDeg) {
    static final AsInFile NOTHING = new AsInFile(null, null);

    static AsInFile takeOutOf(Value node) {
        String name = node.optional("name", Value::text);
        if (node.json() instanceof ObjectNode fields) {
            fields.remove("name");
        }
        if (node.json().get("camera") instanceof ObjectNode camera
                && camera.path("fovYDeg").isNumber()) {
            double fovYDeg = camera.path("fovYDeg").numberValue().doubleValue();
            if (fovYDeg > 0 && fovYDeg < 1) {
                camera.put("fovYDeg", 1);
                return new AsInFile(name, fovYDeg);
            }
        }
        return new AsInFile(name, null);
    }

    Components putInto(Components read) {
        Components.Builder components = read.toBuilder();
        if (name != null) {
            components.set(Metadata.NAME, name);
        }
        Camera camera = read.get(Camera.TYPE);
        if (fovYDeg != null && camera != null) {
            components.set(
                    Camera.TYPE,
                    new Camera(
                            new Camera.Perspective(fovYDeg),
                            camera.near(),
                            camera.far(),
                            camera.openCvAxes(),
                            camera.frustum()));
        }
        return components.build();
    }
}
