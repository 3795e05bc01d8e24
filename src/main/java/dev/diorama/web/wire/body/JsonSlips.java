package dev.diorama.web.wire.body;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** The usual slips in JSON that is typed into a shell, of which the parser sees only the symptom. */
final class JsonSlips {
    private static final int SURROUNDINGS = 256;
    private static final Pattern LAST_COMMA = Pattern.compile(",\\s*[}\\]]$");
    private static final Pattern FILE_NAME = Pattern.compile("[\\w./-]+\\.json");
    private static final String GZIP = "\u001f\u008b";

    private JsonSlips() {}

    /** A sentence with a space before it, or nothing. {@code offset} is the byte at which the parser gave up. */
    static String hint(byte[] body, long offset) {
        String start = text(body, 0, SURROUNDINGS);
        if (start.startsWith(GZIP)) {
            return " It is compressed; send it as it is.";
        }
        if (FILE_NAME.matcher(start).matches()) {
            return " To send the file of that name with curl, put @ before the name.";
        }
        if (LAST_COMMA.matcher(text(body, offset - SURROUNDINGS, offset + 1)).find()) {
            return " JSON allows no trailing comma.";
        }
        if (start.contains(":") && !start.contains("\"")) {
            return " Names and texts take straight double quotes. If a shell has removed them, send a file with -d @body.json.";
        }
        return "";
    }

    private static String text(byte[] body, long from, long to) {
        int start = (int) Math.max(0, Math.min(from, body.length));
        int end = (int) Math.max(start, Math.min(to, body.length));
        return new String(body, start, end - start, StandardCharsets.ISO_8859_1);
    }
}
