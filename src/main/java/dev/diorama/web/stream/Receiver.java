package dev.diorama.web.stream;

import dev.diorama.edit.Edit;
import dev.diorama.edit.PoseBatch;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.service.Scenes;
import dev.diorama.service.UploadPlaces;
import dev.diorama.service.Write;
import dev.diorama.web.access.Access;
import dev.diorama.web.wire.GrowingBytes;
import dev.diorama.web.wire.JsonCursor;
import dev.diorama.web.wire.JsonInput;
import dev.diorama.web.wire.PosesInput;
import dev.diorama.web.wire.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes in one client's messages, in order. A message that is refused is answered, and the socket stays open. */
final class Receiver {
    /** Ample for all that a client may send without the right to write. */
    private static final int LARGEST_FROM_READER = 1 << 16;

    private final Write write;
    private final Access access;
    private final Scenes scenes;
    private final Sender sender;
    private final JsonInput json;
    private final Limits limits;
    private final UploadPlaces places;

    /** Null while the rest of a message that was too large is passed over. */
    private @Nullable GrowingBytes message = newMessage();

    private volatile UploadPlaces.Place place;
    private volatile boolean closed;

    Receiver(
            Write write,
            Access access,
            Scenes scenes,
            Sender sender,
            JsonInput json,
            Limits limits,
            UploadPlaces places) {
        this.write = write;
        this.access = access;
        this.scenes = scenes;
        this.sender = sender;
        this.json = json;
        this.limits = limits;
        this.places = places;
        this.place = places.newPlace();
    }

    /** Messages come in pieces, so that no connection needs a buffer for the largest one allowed. */
    void receive(byte[] piece, boolean isLast) {
        try {
            if (message != null && !closed) {
                admit((long) message.size() + piece.length);
                message.writeBytes(piece);
                if (isLast) {
                    handle(message.toByteArray());
                }
            }
        } catch (Refusal refusal) {
            message = null;
            place.close();
            sender.refused(refusal, null);
        }
        if (isLast) {
            place.close();
            place = places.newPlace();
            message = newMessage();
        }
    }

    /** The connection has ended, perhaps in the middle of a message. */
    void close() {
        closed = true;
        place.close();
    }

    private void admit(long bytes) {
        if (bytes > LARGEST_FROM_READER) {
            access.checkWrite();
        }
        limits.checkJsonBytes(bytes);
        place.takeIfLarge(bytes);
    }

    private static GrowingBytes newMessage() {
        return new GrowingBytes("Taking in the message");
    }

    private void handle(byte[] body) {
        String type = PosesInput.isBinary(body) ? "transforms" : json.peek(body, Receiver::type);
        try {
            switch (type) {
                case "view" -> sender.setView(Watch.read(json.value(body), limits));
                case "ack" ->
                    acknowledge(
                            json.value(body).object(List.of("type", "frame")).required("frame"));
                default -> {
                    access.checkWrite();
                    PoseBatch poses = PosesInput.read(body, json);
                    sender.written(scenes.write(write, Edit.of(scene -> scene.setPoses(poses)))
                            .revision());
                }
            }
        } catch (Refusal refusal) {
            sender.refused(refusal, type);
        }
    }

    private static String type(JsonCursor message) {
        return message.upToField("type").choice("view", "ack", "transforms");
    }

    private void acknowledge(Value frame) {
        sender.acknowledge(frame.whole(0, sender.framesSent()));
    }
}
