package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.material.Color;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Light;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's {@code light}. */
final class LightCodec implements ComponentCodec<Light> {
    private static final List<String> FIELDS =
            List.of("type", "color", "intensity", "range", "innerConeDeg", "outerConeDeg", "scope");
    private static final Color WHITE = Color.ofHex("#ffffff");
    /** Enough to bring a white surface that faces it to about full brightness. */
    private static final double DEFAULT_LUX = 3;
    /** The same, for a surface three metres away. */
    private static final double DEFAULT_CANDELA = 27;

    private static final double DEFAULT_OUTER_CONE_DEG = 45;

    @Override
    public ComponentType<Light> type() {
        return Light.TYPE;
    }

    @Override
    public Light fromJson(Value given, @Nullable Light current) {
        given.object(FIELDS);
        Light.Type type = current != null && !given.mentions("type")
                ? current.type()
                : given.required("type").choice(Light.Type.class);
        double usual = type == Light.Type.DIRECTIONAL ? DEFAULT_LUX : DEFAULT_CANDELA;
        Light before = current != null ? current : new Light(type, WHITE, usual, null, 0, DEFAULT_OUTER_CONE_DEG);
        double inner = given.merged("innerConeDeg", before.innerConeDeg(), 0.0, angle -> cone(angle, type));
        double outer =
                given.merged("outerConeDeg", before.outerConeDeg(), DEFAULT_OUTER_CONE_DEG, angle -> cone(angle, type));
        if (inner >= outer) {
            throw given.invalid("must have its 'innerConeDeg' less than its 'outerConeDeg'");
        }
        return new Light(
                type,
                given.merged("color", before.color(), WHITE, Value::glow),
                given.merged("intensity", before.intensity(), usual, Value::notNegative),
                given.merged("range", before.range(), Value::positive),
                inner,
                outer,
                given.merged("scope", before.scope(), Light.Scope.SCENE, scope -> scope.choice(Light.Scope.class)));
    }

    @Override
    public Object toJson(Light value) {
        boolean spot = value.type() == Light.Type.SPOT;
        return new Json(
                Names.of(value.type()),
                value.color(),
                value.intensity(),
                value.range(),
                spot ? value.innerConeDeg() : null,
                spot ? value.outerConeDeg() : null,
                value.scope() == Light.Scope.SCENE ? null : Names.of(value.scope()));
    }

    @Override
    public int tag() {
        return 10;
    }

    @Override
    public void write(Light value, RecordWriter out) {
        Values.write(value.color(), out.text(value.type().name()));
        Values.optional(value.range(), out.f64(value.intensity()), out::f64);
        out.f64(value.innerConeDeg())
                .f64(value.outerConeDeg())
                .text(value.scope().name());
    }

    @Override
    public Light read(RecordReader in) {
        return new Light(
                Light.Type.valueOf(in.text()),
                Values.color(in),
                in.f64(),
                Values.optional(in, in::f64),
                in.f64(),
                in.f64(),
                Light.Scope.valueOf(in.text()));
    }

    private record Json(
            String type,
            Color color,
            double intensity,
            @Nullable Double range,
            @Nullable Double innerConeDeg,
            @Nullable Double outerConeDeg,
            @Nullable String scope) {}

    private static double cone(Value angle, Light.Type type) {
        if (type != Light.Type.SPOT) {
            throw angle.invalid("is for spot lights");
        }
        return angle.between(0, 90);
    }
}
