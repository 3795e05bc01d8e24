package dev.diorama.web.wire;

import dev.diorama.material.Color;
import dev.diorama.scene.Light;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a node's {@code light}. */
final class LightInput {
    private static final List<String> FIELDS =
            List.of("type", "color", "intensity", "range", "innerConeDeg", "outerConeDeg", "scope");
    private static final Color WHITE = Color.ofHex("#ffffff");
    /** Enough to bring a white surface that faces it to about full brightness. */
    private static final double DEFAULT_LUX = 3;
    /** The same, for a surface three metres away. */
    private static final double DEFAULT_CANDELA = 27;

    private static final double DEFAULT_OUTER_CONE_DEG = 45;

    private LightInput() {}

    static Light merge(Value light, @Nullable Light current) {
        light.object(FIELDS);
        Light.Type type = current != null && !light.mentions("type")
                ? current.type()
                : light.required("type").choice(Light.Type.class);
        double usual = type == Light.Type.DIRECTIONAL ? DEFAULT_LUX : DEFAULT_CANDELA;
        Light before = current != null ? current : new Light(type, WHITE, usual, null, 0, DEFAULT_OUTER_CONE_DEG);
        double inner = light.merged("innerConeDeg", before.innerConeDeg(), 0.0, angle -> cone(angle, type));
        double outer =
                light.merged("outerConeDeg", before.outerConeDeg(), DEFAULT_OUTER_CONE_DEG, angle -> cone(angle, type));
        if (inner >= outer) {
            throw light.invalid("must have its 'innerConeDeg' less than its 'outerConeDeg'");
        }
        return new Light(
                type,
                light.merged("color", before.color(), WHITE, Value::glow),
                light.merged("intensity", before.intensity(), usual, Value::notNegative),
                light.merged("range", before.range(), Value::positive),
                inner,
                outer,
                light.merged("scope", before.scope(), Light.Scope.SCENE, scope -> scope.choice(Light.Scope.class)));
    }

    private static double cone(Value angle, Light.Type type) {
        if (type != Light.Type.SPOT) {
            throw angle.invalid("is for spot lights");
        }
        return angle.between(0, 90);
    }
}
