package dev.diorama.model.urdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.guard.Memory;
import dev.diorama.model.Text;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of an XML file, made fit for a strict parser. ROS's parser takes any version, a declaration that does not come
 * first, and two hyphens within a comment, so real files have all of these.
 */
final class XmlText {
    private static final Pattern ENCODING = Pattern.compile("\\s*<\\?xml[^>]*?encoding\\s*=\\s*[\"'](\\w[\\w.-]*)");
    private static final int LONGEST_DECLARATION = 200;
    private static final int BYTES_PER_FILE_BYTE = 12;

    /** What is not closed runs to the end, so that it is looked through once. */
    private static final Pattern NOT_MARKUP =
            Pattern.compile("(?s)<!--.*?(?:-->|\\z)|<\\?.*?(?:\\?>|\\z)|<!\\[CDATA\\[.*?(?:]]>|\\z)");

    private static final Pattern DOCUMENT_TYPE = Pattern.compile("\\s*+<!DOCTYPE[^\\[>]*+(?:\\[[^]]*+])?\\s*+>");
    private static final Pattern FIRST_ELEMENT = Pattern.compile("\\s*+<([^\\s/>]++)");

    private XmlText() {}

    /** With no comments, CDATA, declaration or document type. All else stays on its line. */
    static String of(byte[] file) {
        Memory.reserve((long) BYTES_PER_FILE_BYTE * file.length, "Reading the XML");
        byte[] text = Text.withoutMark(file);
        return markup(new String(text, text.length == file.length ? encodingOf(text) : UTF_8));
    }

    /** {@code start} has no byte order mark. */
    static boolean hasRoot(byte[] start, String name) {
        if (!couldStart(start)) {
            return false;
        }
        Matcher first = FIRST_ELEMENT.matcher(markup(new String(start, ISO_8859_1)));
        return first.lookingAt() && first.group(1).equals(name);
    }

    /** Whether XML can start with these bytes, which have no byte order mark. */
    static boolean couldStart(byte[] start) {
        for (byte next : start) {
            if (!Character.isWhitespace(next)) {
                return next == '<';
            }
        }
        return true;
    }

    private static String markup(String xml) {
        String rest = NOT_MARKUP.matcher(xml).replaceAll(passage -> lineEnds(passage.group()));
        Matcher type = DOCUMENT_TYPE.matcher(rest);
        return type.lookingAt() ? lineEnds(type.group()) + rest.substring(type.end()) : rest;
    }

    private static String lineEnds(String text) {
        return "\n".repeat((int) (text + ".").lines().count() - 1);
    }

    /** For a text with no byte order mark, which is in no wide encoding whatever it declares. */
    private static Charset encodingOf(byte[] text) {
        Matcher declared = ENCODING.matcher(Text.start(text, LONGEST_DECLARATION));
        if (declared.lookingAt() && !declared.group(1).matches("(?i)utf.*") && Charset.isSupported(declared.group(1))) {
            return Charset.forName(declared.group(1));
        }
        return UTF_8;
    }
}
