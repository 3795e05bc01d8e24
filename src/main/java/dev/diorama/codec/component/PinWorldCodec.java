package dev.diorama.codec.component;

import dev.diorama.codec.FlagCodec;
import dev.diorama.scene.component.Spatial;

/** A node's {@code pinWorld}. */
final class PinWorldCodec extends FlagCodec {
    PinWorldCodec() {
        super(Spatial.PIN_WORLD, 13);
    }
}
