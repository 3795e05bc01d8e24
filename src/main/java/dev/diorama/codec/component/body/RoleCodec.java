package dev.diorama.codec.component.body;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Role;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A node's {@code role}. */
final class RoleCodec implements ComponentCodec<Role> {

    @Override
    public ComponentType<Role> type() {
        return Role.TYPE;
    }

    @Override
    public Role fromJson(Value given, @Nullable Role current) {
        return Role.valueOf(
                given.choice("solid", "visual", "collision", "helper").toUpperCase(Locale.ROOT));
    }

    @Override
    public Object toJson(Role value) {
        return Names.of(value);
    }

    @Override
    public int tag() {
        return 42;
    }

    @Override
    public void write(Role value, RecordWriter out) {
        out.text(value.name());
    }

    @Override
    public Role read(RecordReader in) {
        return Role.valueOf(in.text());
    }
}
