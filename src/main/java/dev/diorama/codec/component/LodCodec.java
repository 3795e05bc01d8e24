package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Lod;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's {@code lod}. */
final class LodCodec implements ComponentCodec<Lod> {

    @Override
    public ComponentType<Lod> type() {
        return Lod.TYPE;
    }

    @Override
    public Lod fromJson(Value given, @Nullable Lod current) {
        if (!given.object(List.of("distances")).mentions("distances") && current != null) {
            return current;
        }
        List<Value> distances = given.required("distances").elements();
        for (int i = 1; i < distances.size(); i++) {
            if (distances.get(i).number() <= distances.get(i - 1).number()) {
                throw distances.get(i).invalid("must be more than the distance before it");
            }
        }
        return new Lod(distances.stream().map(Value::notNegative).toList());
    }

    @Override
    public Object toJson(Lod value) {
        return value;
    }

    @Override
    public int tag() {
        return 18;
    }

    @Override
    public void write(Lod value, RecordWriter out) {
        value.distances().forEach(out.count(value.distances().size())::f64);
    }

    @Override
    public Lod read(RecordReader in) {
        return new Lod(Stream.generate(in::f64).limit(in.count()).toList());
    }
}
