package dev.diorama.codec.component;

import dev.diorama.codec.FlagCodec;
import dev.diorama.json.Value;
import dev.diorama.scene.component.Spatial;
import org.jspecify.annotations.Nullable;

/** A node's {@code cull}. */
final class CullCodec extends FlagCodec {
    CullCodec() {
        super(Spatial.NEVER_CULLED, 5);
    }

    @Override
    public Boolean fromJson(Value given, @Nullable Boolean current) {
        return given.choice("auto", "never").equals("never");
    }

    @Override
    public Object toJson(Boolean value) {
        return "never";
    }
}
