package dev.diorama.codec.component;

import dev.diorama.codec.FlagCodec;
import dev.diorama.scene.component.Spatial;

/** A node's {@code static}. */
final class StaticCodec extends FlagCodec {
    StaticCodec() {
        super(Spatial.STATIC, 14);
    }
}
