package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a zip's files is its model. The choice is written into the zip as its comment, so that the bytes alone give the
 * model, and a hash stands for it in the store, in backups and in documents.
 */
public final class ChosenEntry {
    private static final String MARK = "diorama-entry=";
    private static final int END_SIGNATURE = 0x06054B50;
    private static final int END_LENGTH = 22;
    private static final int LONGEST_COMMENT = 0xFFFF;

    private ChosenEntry() {}

    /** The zip with the choice in it; with no {@code entry}, any file as it is. */
    public static byte[] record(byte[] zip, @Nullable String entry) {
        if (entry == null) {
            return zip;
        }
        if (!Zip.recognises(zip)) {
            throw Refusal.invalid("'entry' chooses a file in a zip, and the upload is not a zip.");
        }
        byte[] comment = (MARK + URLEncoder.encode(FileNames.tidy(entry), UTF_8).replace("+", "%20")).getBytes(UTF_8);
        if (comment.length > LONGEST_COMMENT) {
            throw Refusal.invalid("'entry' is too long to be a path in a zip.");
        }
        int at = commentAt(zip);
        if (at < 0) {
            // Reading it says that it is damaged.
            return zip;
        }
        Memory.reserve((long) at + comment.length, "Choosing the zip's entry");
        return ByteBuffer.allocate(at + comment.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(zip, 0, at - Short.BYTES)
                .putShort((short) comment.length)
                .put(comment)
                .array();
    }

    /** The one of a zip's paths that was chosen, by all of it or by its end; null if there was no choice. */
    static @Nullable String in(byte[] zip, Set<String> paths) {
        int at = commentAt(zip);
        String comment = at < 0 ? "" : new String(zip, at, zip.length - at, ISO_8859_1);
        if (!comment.startsWith(MARK)) {
            return null;
        }
        String entry = Text.unescaped(comment.substring(MARK.length()));
        List<String> meant = paths.contains(entry) ? List.of(entry) : meantBy(FileNames.composed(entry), paths);

        if (meant.size() == 1) {
            return meant.get(0);
        }
        if (meant.size() > 1) {
            throw Refusal.invalid(
                    "The entry " + Refusal.quote(entry) + " could be " + Text.some(meant) + ". Give its whole path.");
        }
        String extension = entry.substring(Math.max(0, entry.lastIndexOf('.')));
        List<String> alike =
                paths.stream().filter(path -> path.endsWith(extension)).toList();
        throw Refusal.invalid("The zip has no entry " + Refusal.quote(entry) + "."
                + (alike.isEmpty() ? "" : " It has " + Text.some(alike) + "."));
    }

    private static List<String> meantBy(String entry, Set<String> paths) {
        List<String> ending = paths.stream()
                .filter(path -> ("/" + FileNames.composed(path)).endsWith("/" + entry))
                .toList();
        List<String> whole = ending.stream()
                .filter(path -> FileNames.composed(path).equals(entry))
                .toList();
        return whole.isEmpty() ? ending : whole;
    }

    /** The comment follows the last record of a zip. −1 if there is no such record. */
    private static int commentAt(byte[] zip) {
        ByteBuffer bytes = ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN);
        int last = zip.length - END_LENGTH;
        for (int at = last; at >= Math.max(0, last - LONGEST_COMMENT); at--) {
            if (bytes.getInt(at) == END_SIGNATURE) {
                return at + END_LENGTH;
            }
        }
        return -1;
    }
}
