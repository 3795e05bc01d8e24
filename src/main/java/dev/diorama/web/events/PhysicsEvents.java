package dev.diorama.web.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.JsonOutput;
import dev.diorama.service.physics.PhysicsNews;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** The events of running physics, as they go over the wire. */
final class PhysicsEvents {
    /** PostgreSQL passes on 8,000 bytes at once, with the names of the scene and the instance. */
    private static final int BYTES_AT_ONCE = 6000;

    private record Met(String a, String b, Vec3 point, Vec3 normal, double impulse, long revision, double time) {}

    private record Fault(String detail, long revision) {}

    private PhysicsEvents() {}

    /** In batches that other instances can be sent. */
    static List<String> of(PhysicsNews news) {
        List<byte[]> events = new ArrayList<>();
        news.faults().forEach(detail -> events.add(event("physicsFault", new Fault(detail, news.revision()))));
        news.contacts()
                .forEach(met -> events.add(event(
                        "contact",
                        new Met(
                                met.a(),
                                met.b(),
                                met.point(),
                                met.normal(),
                                met.impulse(),
                                news.revision(),
                                met.time()))));
        List<String> batches = new ArrayList<>();
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        for (byte[] event : events) {
            if (batch.size() + event.length > BYTES_AT_ONCE) {
                batches.add(batch.toString(UTF_8));
                batch.reset();
            }
            batch.writeBytes(event);
        }
        batches.add(batch.toString(UTF_8));
        return batches;
    }

    private static byte[] event(String name, Object data) {
        return new EventText().event(name, JsonOutput.toText(data)).toBytes();
    }
}
