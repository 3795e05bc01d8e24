package dev.diorama.model.gltf;

import dev.diorama.material.Color;
import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GltfValue;
import dev.diorama.scene.component.Light;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Reads the lights of {@code KHR_lights_punctual}. */
final class GltfLights {
    static final String EXTENSION = "KHR_lights_punctual";

    private GltfLights() {}

    static @Nullable Light of(GltfValue node, GltfValue gltf, Loading loading) {
        GltfValue reference = node.extension(EXTENSION).get("light");
        if (!reference.isPresent()) {
            return null;
        }
        List<GltfValue> lights = gltf.extension(EXTENSION).get("lights").items();
        if (reference.whole() >= lights.size()) {
            throw reference.invalid("is " + reference.whole() + ", but the file has " + lights.size() + " lights");
        }
        GltfValue light = lights.get((int) reference.whole());
        Light.Type type = switch (light.get("type").text()) {
            case "directional" -> Light.Type.DIRECTIONAL;
            case "point" -> Light.Type.POINT;
            case "spot" -> Light.Type.SPOT;
            default -> null;
        };
        if (type == null) {
            loading.warn(light.path() + " is no directional, point or spot light, and is left out.");
            return null;
        }
        double[] color = DoubleStream.of(light.get("color").numbers(1, 1, 1))
                .map(value -> Math.max(0, value))
                .toArray();
        double range = light.get("range").number(0);
        double outer = Math.toDegrees(light.get("spot").get("outerConeAngle").number(Math.PI / 4));
        outer = outer > 0 ? Math.min(outer, 90) : 45;
        double inner = Math.toDegrees(light.get("spot").get("innerConeAngle").number(0));
        return new Light(
                type,
                Color.linear(color[0], color[1], color[2], 1),
                Math.max(0, light.get("intensity").number(1)),
                range > 0 && type != Light.Type.DIRECTIONAL ? range : null,
                Math.max(0, Math.min(inner, outer)),
                outer);
    }
}
