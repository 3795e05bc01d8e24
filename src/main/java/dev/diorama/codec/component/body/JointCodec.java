package dev.diorama.codec.component.body;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Joint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node's {@code joint}. */
final class JointCodec implements ComponentCodec<Joint> {
    private static final Joint BLANK = new Joint(Joint.Type.REVOLUTE, null, new Vec3(1, 0, 0), null, null, null, 0.0);

    @Override
    public ComponentType<Joint> type() {
        return Joint.TYPE;
    }

    @Override
    public Joint fromJson(Value given, @Nullable Joint current) {
        given.expect(given.json().isObject(), "an object such as {\"type\": \"revolute\", \"axis\": \"z\"}");
        given.object(List.of("type", "name", "axis", "min", "max", "value", "mimic"));
        Joint before = requireNonNullElse(current, BLANK);
        Joint.Type type = current != null && !given.mentions("type")
                ? current.type()
                : given.required("type").choice(Joint.Type.class);
        boolean isEndless = type == Joint.Type.CONTINUOUS;
        Double min = given.merged("min", isEndless ? null : before.min(), Value::number);
        Double max = given.merged("max", isEndless ? null : before.max(), Value::number);
        if (isEndless && (min != null || max != null)) {
            throw given.required(min != null ? "min" : "max")
                    .invalid("is a limit, which a continuous joint has not. Make it revolute");
        }
        if (min != null && max != null && min > max) {
            throw given.invalid("has a 'min' of " + min + ", above its 'max' of " + max);
        }
        Joint.Mimic mimic = given.merged("mimic", before.mimic(), value -> mimic(value, before.mimic()));
        // A node that was read has both, and may be written back as it is.
        if (mimic != null && given.get("value") != null && !given.mentions("mimic")) {
            throw given.required("value")
                    .invalid("cannot be set, since the joint mimics " + Refusal.quote(mimic.joint()));
        }
        return new Joint(
                type,
                given.merged("name", before.name(), CommonForms::wholeText),
                given.merged("axis", before.axis(), BLANK.axis(), CommonForms::unitAxis),
                min,
                max,
                mimic,
                given.mentions("value")
                        ? requireNonNullElse(given.optional("value", Value::number), 0.0)
                        : before.value());
    }

    private static Joint.Mimic mimic(Value given, Joint.@Nullable Mimic current) {
        given.object(List.of("joint", "multiplier", "offset"));
        return new Joint.Mimic(
                current != null && !given.mentions("joint")
                        ? current.joint()
                        : CommonForms.wholeText(given.required("joint")),
                given.merged("multiplier", current == null ? 1.0 : current.multiplier(), 1.0, Value::number),
                given.merged("offset", current == null ? 0.0 : current.offset(), 0.0, Value::number));
    }

    @Override
    public Object toJson(Joint joint) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("type", Names.of(joint.type()));
        fields.put("name", joint.name());
        fields.put("axis", joint.axis());
        fields.put("min", joint.min());
        fields.put("max", joint.max());
        fields.put("value", joint.value());
        fields.put("mimic", joint.mimic());
        fields.values().removeIf(Objects::isNull);
        return fields;
    }

    @Override
    public int tag() {
        return 44;
    }

    @Override
    public void write(Joint joint, RecordWriter out) {
        Values.optional(joint.name(), out.text(joint.type().name()), out::text);
        Values.write(joint.axis(), out);
        out.f64(orNaN(joint.min())).f64(orNaN(joint.max()));
        Values.optional(
                joint.mimic(),
                out,
                mimic -> out.text(mimic.joint()).f64(mimic.multiplier()).f64(mimic.offset()));
        out.f64(orNaN(joint.value()));
    }

    @Override
    public Joint read(RecordReader in) {
        return new Joint(
                Joint.Type.valueOf(in.text()),
                Values.optional(in, in::text),
                Values.vector(in),
                orNull(in.f64()),
                orNull(in.f64()),
                Values.optional(in, () -> new Joint.Mimic(in.text(), in.f64(), in.f64())),
                orNull(in.f64()));
    }

    private static double orNaN(@Nullable Double number) {
        return number == null ? Double.NaN : number;
    }

    private static @Nullable Double orNull(double number) {
        return Double.isNaN(number) ? null : number;
    }
}
