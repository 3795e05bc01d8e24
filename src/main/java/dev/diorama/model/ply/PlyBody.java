package dev.diorama.model.ply;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The numbers that follow a PLY's header, as text or binary. */
final class PlyBody {
    private static final Pattern LONE_RETURN = Pattern.compile("\\s*[^\\r\\n]*\\r[^\\r\\n]");

    private final Words words;
    private final @Nullable ByteBuffer binary;
    private final int fileLength;
    private String expected = "";
    private boolean hasSpareValues;

    /** {@code words} stands at the end of the header's last word. */
    PlyBody(byte[] bytes, Words words, @Nullable ByteOrder order) {
        this.words = words;
        fileLength = bytes.length;
        // Binary content may start with a line feed, so that belongs to the header unless its lines end in CR alone.
        boolean endsInReturn = LONE_RETURN.matcher(Text.start(bytes, 256)).lookingAt() && words.take('\r');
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
        if (binary == null ? !findNumber() : binary.remaining() < type.bytes()) {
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
            hasSpareValues |= words.hasWord() && !words.take("comment");
            words.skipLine();
        }
    }

    /** Once every element is read. */
    void warnOfSpareData(Loading loading) {
        if (hasSpareValues) {
            loading.warn("Some lines of the PLY have more values than its header lists; those are left out.");
        }
        // Writers end binary content with a line end or with padding.
        if (binary == null
                ? findNumber()
                : IntStream.range(binary.position(), fileLength)
                        .map(binary::get)
                        .anyMatch(b -> b < 0 || b > ' ')) {
            loading.warn("The PLY goes on after the elements that it declares; the rest is left out.");
        }
    }

    private boolean findNumber() {
        while (words.findWord()) {
            if (!words.take("comment") && !words.take("obj_info")) {
                return true;
            }
            words.skipLine();
        }
        return false;
    }

    private int remaining() {
        return binary == null ? fileLength - words.position() : binary.remaining();
    }

    private Refusal cutShort() {
        return Refusal.invalid("The PLY is damaged: it does not hold the " + expected + " that it declares.");
    }
}
