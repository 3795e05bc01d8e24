package dev.diorama.web.wire;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Warnings as a JSON array in printable ASCII, so that no name in a file can break out of the header. */
public final class WarningsHeader {
    public static final String NAME = "Diorama-Warnings";

    /** Proxies commonly take 4 KiB of headers in all. */
    private static final int LONGEST = 3000;

    /** Even at six bytes a character, the first warning fits. */
    private static final int LONGEST_WARNING = 400;

    private static final ObjectWriter ASCII = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

    private WarningsHeader() {}

    public static String of(List<String> warnings) {
        List<String> quoted = new ArrayList<>();
        int length = 0;
        for (String warning : warnings) {
            String brief = warning.length() > LONGEST_WARNING ? warning.substring(0, LONGEST_WARNING) + "…" : warning;
            String json = ASCII.writeValueAsString(brief).replace("\u007f", "\\u007F");
            length += json.length() + 1;
            if (length > LONGEST) {
                quoted.add("\"And " + (warnings.size() - quoted.size()) + " more.\"");
                break;
            }
            quoted.add(json);
        }
        return "[" + String.join(",", quoted) + "]";
    }
}
