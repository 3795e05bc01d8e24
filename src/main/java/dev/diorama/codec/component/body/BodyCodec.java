package dev.diorama.codec.component.body;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.body.RigidBody;
import dev.diorama.scene.body.Velocity;
import dev.diorama.scene.component.ComponentType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node's {@code body}. */
final class BodyCodec implements ComponentCodec<RigidBody> {
    private static final double MOST_FRICTION = 10;

    @Override
    public ComponentType<RigidBody> type() {
        return RigidBody.TYPE;
    }

    @Override
    public @Nullable RigidBody fromJson(Value given, @Nullable RigidBody current) {
        RigidBody usual = RigidBody.DEFAULT;
        RigidBody before = requireNonNullElse(current, usual);
        if (given.json().isBoolean()) {
            return given.bool() ? before : null;
        }
        given.expect(given.json().isObject(), "true, or an object such as {\"mass\": 2}");
        given.object(List.of("mass", "friction", "restitution", "collider", "velocity", "angularVelocity"));
        return new RigidBody(
                given.merged("mass", before.mass(), mass -> mass.between(RigidBody.LIGHTEST, RigidBody.HEAVIEST)),
                given.merged("friction", before.friction(), usual.friction(), value -> value.between(0, MOST_FRICTION)),
                given.merged("restitution", before.restitution(), usual.restitution(), value -> value.between(0, 1)),
                given.merged(
                        "collider",
                        before.collider(),
                        usual.collider(),
                        value -> value.choice(RigidBody.Collider.class)),
                new Velocity(
                        given.merged(
                                "velocity",
                                before.velocity().linear(),
                                Vec3.ZERO,
                                value -> value.vectorWithin(Velocity.FASTEST)),
                        given.merged(
                                "angularVelocity",
                                before.velocity().angular(),
                                Vec3.ZERO,
                                value -> value.vectorWithin(Velocity.FASTEST_SPIN))));
    }

    @Override
    public Object toJson(RigidBody body) {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (body.mass() != null) {
            fields.put("mass", body.mass());
        }
        fields.put("friction", body.friction());
        fields.put("restitution", body.restitution());
        fields.put("collider", Names.of(body.collider()));
        fields.put("velocity", body.velocity().linear());
        fields.put("angularVelocity", body.velocity().angular());
        return fields;
    }

    @Override
    public int tag() {
        return 60;
    }

    @Override
    public void write(RigidBody body, RecordWriter out) {
        Values.optional(body.mass(), out, out::f64);
        out.f64(body.friction()).f64(body.restitution()).text(body.collider().name());
        Values.write(body.velocity(), out);
    }

    @Override
    public RigidBody read(RecordReader in) {
        return new RigidBody(
                Values.optional(in, in::f64),
                in.f64(),
                in.f64(),
                RigidBody.Collider.valueOf(in.text()),
                Values.velocity(in));
    }
}
