package dev.diorama.codec.component;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Spatial;
import org.jspecify.annotations.Nullable;

/** A node's {@code fixedBounds}. */
final class FixedBoundsCodec implements ComponentCodec<Aabb> {

    @Override
    public ComponentType<Aabb> type() {
        return Spatial.FIXED_BOUNDS;
    }

    @Override
    public Aabb fromJson(Value given, @Nullable Aabb current) {
        return CommonForms.box(given, current);
    }

    @Override
    public Object toJson(Aabb value) {
        return value;
    }

    @Override
    public int tag() {
        return 15;
    }

    @Override
    public void write(Aabb value, RecordWriter out) {
        Values.write(value, out);
    }

    @Override
    public Aabb read(RecordReader in) {
        return Values.box(in);
    }
}
