package dev.diorama.web.stream;

import dev.diorama.guard.Limits;
import dev.diorama.json.Value;
import dev.diorama.service.request.Read;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.web.wire.ReadInput;
import dev.diorama.web.wire.view.ViewInput;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a client has asked to see.
 *
 * @param revision null for the newest
 * @param time null to follow the scene's clock, or with a revision for the time of its commit
 * @param nodes those whose world matrices come with the frames
 * @param everyRevision whether a write that changes nothing in view causes a frame too
 */
record Watch(
        ViewRequest view,
        @Nullable Long revision,
        Read.@Nullable At at,
        @Nullable Double time,
        List<String> nodes,
        boolean everyRevision,
        boolean showsNavmesh) {
    private static final int MOST_NODES = 64;

    static Watch read(Value message, Limits limits) {
        message.object(ViewInput.fieldsAnd("type", "revision", "at", "time", "watch", "everyRevision"));
        return new Watch(
                ViewInput.read(message, limits),
                ReadInput.revision(message),
                // A frame tells its revision.
                ReadInput.at(message, thinned -> {}),
                message.optional("time", Value::number),
                Objects.requireNonNullElse(message.optional("watch", Watch::nodes), List.of()),
                Boolean.TRUE.equals(message.optional("everyRevision", Value::bool)),
                ViewInput.showsNavmesh(message));
    }

    private static List<String> nodes(Value watch) {
        List<Value> ids = watch.elements();
        if (ids.size() > MOST_NODES) {
            throw watch.invalid("takes " + MOST_NODES + " nodes at most, not " + ids.size());
        }
        return ids.stream().map(Value::id).distinct().toList();
    }

    Read of(String scene) {
        return new Read(scene, revision, at, time, false);
    }

    boolean followsClock() {
        return revision == null && at == null && time == null;
    }
}
