package dev.diorama.codec.component.body;

import dev.diorama.codec.FlagCodec;
import dev.diorama.scene.component.Role;

/** A node's {@code hollow}. */
final class HollowCodec extends FlagCodec {
    HollowCodec() {
        super(Role.HOLLOW, 43);
    }
}
