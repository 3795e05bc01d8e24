package dev.diorama.web.stream;

import dev.diorama.edit.Edit;
import dev.diorama.edit.PoseBatch;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Write;
import dev.diorama.service.runtime.Admission;
import dev.diorama.service.runtime.SpooledBody;
import dev.diorama.service.runtime.UploadPlaces;
import dev.diorama.web.access.Access;
import dev.diorama.web.wire.body.JsonCursor;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.node.JointsInput;
import dev.diorama.web.wire.node.PosesInput;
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
    private final Admission admission;

    /** The pieces so far of a message that comes in several. */
    private volatile @Nullable SpooledBody pieces;

    /** Whether the rest of a message that was refused is passed over. */
    private boolean isSkipping;

    private volatile boolean closed;

    Receiver(
            Write write,
            Access access,
            Scenes scenes,
            Sender sender,
            JsonInput json,
            Limits limits,
            UploadPlaces places,
            Admission admission) {
        this.write = write;
        this.access = access;
        this.scenes = scenes;
        this.sender = sender;
        this.json = json;
        this.limits = limits;
        this.places = places;
        this.admission = admission;
    }

    /** Messages come in pieces, so that no connection needs a buffer for the largest one allowed. */
    void receive(byte[] piece, boolean isLast) {
        try {
            if (!isSkipping && !closed) {
                take(piece, isLast);
            }
        } catch (Refusal refusal) {
            isSkipping = true;
            sender.refused(refusal, null);
        }
        if (isLast || isSkipping || closed) {
            dropPieces();
        }
        isSkipping &= !isLast;
    }

    /** The connection has ended, perhaps in the middle of a message. */
    void close() {
        closed = true;
        dropPieces();
    }

    private void take(byte[] piece, boolean isLast) {
        SpooledBody earlier = pieces;
        long bytes = piece.length + (earlier == null ? 0 : earlier.size());
        if (bytes > LARGEST_FROM_READER) {
            access.checkWrite();
        }
        limits.checkJsonBytes(bytes);
        if (earlier == null && isLast) {
            Memory.inScratch(() -> handle(piece));
            return;
        }
        SpooledBody message = earlier == null ? new SpooledBody() : earlier;
        pieces = message;
        message.append(piece);
        if (isLast) {
            try (UploadPlaces.Place place = places.newPlace()) {
                place.takeIfLarge(bytes);
                Memory.inScratch(() -> handle(message.toArray()));
            }
        }
    }

    private void dropPieces() {
        SpooledBody message = pieces;
        pieces = null;
        if (message != null) {
            message.close();
        }
    }

    private void handle(byte[] body) {
        String type = PosesInput.isBinary(body) ? "transforms" : json.peek(body, Receiver::type);
        try {
            switch (type) {
                case "view" -> sender.setView(Watch.read(json.value(body), limits));
                case "ack" ->
                    acknowledge(
                            json.value(body).object(List.of("type", "frame")).required("frame"));
                case "ping" -> sender.pong();
                case "joints" -> {
                    access.checkWrite();
                    commit(JointsInput.read(json.value(body)));
                }
                default -> {
                    access.checkWrite();
                    PoseBatch poses = PosesInput.read(body, json);
                    commit(Edit.of(scene -> scene.setPoses(poses)));
                }
            }
        } catch (Refusal refusal) {
            sender.refused(refusal, type);
        }
    }

    private void commit(Edit edit) {
        try (Admission.Ticket unused = admission.enter(Admission.scene(write.scene()), () -> false)) {
            sender.written(scenes.write(write, edit));
        }
    }

    private static String type(JsonCursor message) {
        return message.upToField("type").choice("view", "ack", "ping", "transforms", "joints");
    }

    private void acknowledge(Value frame) {
        sender.acknowledge(frame.whole(0, sender.framesSent()));
    }
}
