package dev.diorama.model.threemf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Text;
import dev.diorama.model.XmlParsers;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.util.MissingResourceException;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Walks the elements of an XML file. It takes no document type, so no entity can grow or lead outside the file. */
final class Xml {
    private static final int DEEPEST = 64;

    private final XMLStreamReader reader;
    private final String subject;
    private int depth;

    Xml(byte[] content, String path) {
        subject = "The 3MF's " + Refusal.quote(path);
        Memory.reserve(4L * content.length, "Reading the 3MF");

        try {
            // Given bytes that are not UTF-8, the parser would print to the console.
            reader = XmlParsers.of(
                    new InputStreamReader(new ByteArrayInputStream(Text.withoutMark(content)), UTF_8), true);
        } catch (XMLStreamException e) {
            throw unparseable(e);
        }
    }

    /** Moves to the start of the next element, at any depth; false at the end of the file. */
    boolean next() {
        try {
            while (reader.hasNext()) {
                int event = reader.next();
                depth += event == XMLStreamConstants.START_ELEMENT
                        ? 1
                        : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
                if (depth > DEEPEST || event == XMLStreamConstants.DTD) {
                    throw damaged("nests too deep or has a document type");
                }
                if (event == XMLStreamConstants.START_ELEMENT) {
                    return true;
                }
            }
            return false;
        } catch (XMLStreamException | MissingResourceException e) {
            // The parser lacks the text of some of its messages.
            throw unparseable(e);
        }
    }

    String name() {
        return reader.getLocalName();
    }

    /** Of the current element; empty if it has none. */
    String namespace() {
        return Objects.requireNonNullElse(reader.getNamespaceURI(), "");
    }

    int attributeCount() {
        return reader.getAttributeCount();
    }

    /** In any namespace. */
    @Nullable
    String optional(String attribute) {
        return reader.getAttributeValue(null, attribute);
    }

    @Nullable
    String namespace(String prefix) {
        return reader.getNamespaceURI(prefix);
    }

    String text(String attribute) {
        String text = optional(attribute);
        if (text == null) {
            throw damaged("has a " + Refusal.quote(name()) + " without '" + attribute + "'");
        }
        return text;
    }

    double number(String attribute) {
        return toNumber(text(attribute));
    }

    int index(String attribute) {
        String text = text(attribute);
        // Most of a file is indices, and the parser of doubles is slow.
        double number = text.length() < 10 && isDigits(text) ? Integer.parseInt(text) : toNumber(text);
        if (number < 0 || number != (int) number) {
            throw damaged("has " + number + " as '" + attribute + "'");
        }
        return (int) number;
    }

    int index(String attribute, int absent) {
        return optional(attribute) == null ? absent : index(attribute);
    }

    double toNumber(String text) {
        double number;
        try {
            number = Double.parseDouble(text);
        } catch (NumberFormatException e) {
            number = Double.NaN;
        }
        if (!Limits.isUsable(number)) {
            throw damaged("has " + Refusal.quote(text) + " where a finite number should be");
        }
        return number;
    }

    Refusal damaged(String fault) {
        return Refusal.invalid(
                subject + " is damaged: line " + reader.getLocation().getLineNumber() + " " + fault + ".");
    }

    private Refusal unparseable(Exception cause) {
        return Refusal.invalid(subject + " is not valid XML: "
                + Refusal.quote(String.valueOf(cause.getMessage()).replace('\n', ' ')) + ".");
    }

    private static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
