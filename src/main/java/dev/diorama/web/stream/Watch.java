package dev.diorama.web.stream;

import dev.diorama.guard.Limits;
import dev.diorama.service.Read;
import dev.diorama.view.ViewRequest;
import dev.diorama.web.wire.Value;
import dev.diorama.web.wire.ViewInput;
import org.jspecify.annotations.Nullable;

/**
 * What a client has asked to see.
 *
 * @param revision null for the newest
 * @param time null to follow the scene's clock, or with a revision for the time of its commit
 */
record Watch(
        ViewRequest view, @Nullable Long revision, @Nullable Double time) {
    static Watch read(Value message, Limits limits) {
        message.object(ViewInput.fieldsAnd("type", "revision", "time"));
        return new Watch(
                ViewInput.read(message, limits),
                message.optional("revision", revision -> revision.whole(0, Read.HIGHEST_REVISION)),
                message.optional("time", Value::number));
    }

    Read of(String scene) {
        return new Read(scene, revision, time, false);
    }

    boolean followsClock() {
        return revision == null && time == null;
    }
}
