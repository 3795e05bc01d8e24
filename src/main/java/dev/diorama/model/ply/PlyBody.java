package dev.diorama.model.ply;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The numbers that follow a PLY's header, as text or binary. */
final class PlyBody {
    private final Words words;
    private final @Nullable ByteBuffer binary;
    private final int fileLength;
    private String expected = "";

    /** {@code words} stands at the end of the header's last word. */
    PlyBody(byte[] bytes, Words words, @Nullable ByteOrder order) {
        this.words = words;
        fileLength = bytes.length;
        // Binary content may start with a line feed, so only a header whose first line ends in CRLF has one here.
        boolean endsInReturn = words.take('\r') && !Text.start(bytes, 16).contains("\r\n");
        if (!endsInReturn) {
            words.skipLine();
        }
        binary = order == null ? null : ByteBuffer.wrap(bytes).order(order).position(words.position());
    }

    /** Refuses a count that the rest of the file cannot hold, before anything is allocated for it. */
    void begin(PlyHeader.Element element) {
        expected = element.count() + " elements of " + Refusal.quote(element.name());
        if ((long) element.count() * element.properties().size() > remaining()) {
            throw cutShort();
        }
    }

    double number(PlyType type) {
        if (binary == null ? !words.findWord() : binary.remaining() < type.bytes()) {
            throw cutShort();
        }
        return binary == null ? words.number() : type.read(binary);
    }

    int length(PlyType type) {
        double length = number(type);
        if (length < 0 || length != (int) length || length > remaining()) {
            throw cutShort();
        }
        return (int) length;
    }

    /** Text may have more on a line than the header lists. */
    void endRow() {
        if (binary == null) {
            words.skipLine();
        }
    }

    private int remaining() {
        return binary == null ? fileLength - words.position() : binary.remaining();
    }

    private Refusal cutShort() {
        return Refusal.invalid("The PLY is damaged: it does not hold the " + expected + " that it declares.");
    }
}
