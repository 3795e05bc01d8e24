package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Spatial;
import org.jspecify.annotations.Nullable;

/** A node's {@code boundingVolume}. */
final class BoundingVolumeCodec implements ComponentCodec<Volume.Kind> {

    @Override
    public ComponentType<Volume.Kind> type() {
        return Spatial.VOLUME;
    }

    @Override
    public Volume.Kind fromJson(Value given, Volume.@Nullable Kind current) {
        return given.choice(Volume.Kind.class);
    }

    @Override
    public Object toJson(Volume.Kind value) {
        return Names.of(value);
    }

    @Override
    public int tag() {
        return 16;
    }

    @Override
    public void write(Volume.Kind value, RecordWriter out) {
        out.text(value.name());
    }

    @Override
    public Volume.Kind read(RecordReader in) {
        return Volume.Kind.valueOf(in.text());
    }
}
