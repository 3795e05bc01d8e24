package dev.diorama.model.urdf;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.XmlParsers;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** An XML element without its text, which URDF does not use. */
record Tag(String name, int line, Map<String, String> attributes, List<Tag> children) {
    /** The deepest that count are robot, link, visual, geometry and mesh. */
    private static final int KEPT_LEVELS = 5;

    private static final int BYTES_PER_TAG = 200;
    private static final int BYTES_PER_ATTRIBUTE = 120;
    private static final Pattern NUMBER = Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d++)?+");
    private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");

    /** Gives the root. */
    static Tag parse(byte[] file) {

        try {
            // Gazebo's prefixes are often not declared.
            return root(XmlParsers.of(new StringReader(XmlText.of(file)), false));
        } catch (XMLStreamException e) {
            throw Refusal.invalid("The URDF is not valid XML"
                    + (e.getLocation() == null
                            ? ""
                            : " in line " + e.getLocation().getLineNumber()) + ": "
                    + Refusal.quote(String.valueOf(e.getMessage()).replaceFirst("(?s).*?Message: ", "")) + ".");
        } catch (MissingResourceException e) {
            // The parser lacks the text of some of its messages.
            throw Refusal.invalid("The URDF is not valid XML.");
        }
    }

    private static Tag root(XMLStreamReader reader) throws XMLStreamException {
        Tag document = new Tag("", 0, Map.of(), new ArrayList<>());
        Deque<Tag> open = new ArrayDeque<>(List.of(document));
        int depth = 0;
        while (depth > 0 || document.children.isEmpty()) {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT && ++depth <= KEPT_LEVELS) {
                Tag tag = at(reader);
                open.element().children.add(tag);
                open.push(tag);
            } else if (event == XMLStreamConstants.END_ELEMENT && depth-- <= KEPT_LEVELS) {
                open.pop();
            }
        }
        return document.children.get(0);
    }

    private static Tag at(XMLStreamReader reader) {
        Memory.reserve(BYTES_PER_TAG + (long) BYTES_PER_ATTRIBUTE * reader.getAttributeCount(), "Reading the URDF");
        Map<String, String> attributes = new LinkedHashMap<>(2 * reader.getAttributeCount());
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (reader.getAttributeName(i).getPrefix().isEmpty()) {
                attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
            }
        }
        return new Tag(reader.getLocalName(), reader.getLocation().getLineNumber(), attributes, new ArrayList<>());
    }

    List<Tag> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    @Nullable
    Tag first(String childName) {
        return children.stream()
                .filter(child -> child.name.equals(childName))
                .findFirst()
                .orElse(null);
    }

    Tag required(String childName) {
        Tag child = first(childName);
        if (child == null) {
            throw fault("has no <" + childName + ">");
        }
        return child;
    }

    /** Null also if it is blank. */
    @Nullable
    String optional(String attribute) {
        String text = attributes.get(attribute);
        return text == null || text.isBlank() ? null : text;
    }

    String text(String attribute) {
        String text = optional(attribute);
        if (text == null) {
            throw fault("has no '" + attribute + "'");
        }
        return text;
    }

    double number(String attribute) {
        return numbers(attribute, 1, 1)[0];
    }

    double number(String attribute, double absent) {
        return optional(attribute) == null ? absent : number(attribute);
    }

    /** As {@link #number}, but null for one that is infinite or next to it. */
    @Nullable
    Double bound(String attribute, double absent) {
        String text = attributes.getOrDefault(attribute, "").strip();
        boolean isEndless = INFINITY.matcher(text).matches()
                || (NUMBER.matcher(text).matches() && !Limits.isUsable(Double.parseDouble(text)));
        return isEndless ? null : number(attribute, absent);
    }

    Vec3 vector(String attribute, Vec3 absent) {
        if (optional(attribute) == null) {
            return absent;
        }
        double[] numbers = numbers(attribute, 3, 3);
        return new Vec3(numbers[0], numbers[1], numbers[2]);
    }

    /** There must be as many as one of the two counts. */
    double[] numbers(String attribute, int count, int otherCount) {
        String text = text(attribute);
        double[] numbers = Arrays.stream(text.strip().split("\\s+", Math.max(count, otherCount) + 1))
                .mapToDouble(word -> NUMBER.matcher(word).matches() ? Double.parseDouble(word) + 0.0 : Double.NaN)
                .toArray();
        if ((numbers.length != count && numbers.length != otherCount)
                || !Arrays.stream(numbers).allMatch(Limits::isUsable)) {
            throw fault("has " + Refusal.quote(text) + " as '" + attribute + "', where "
                    + (count == 1 ? "a finite number" : count + " finite numbers") + " should be"
                    + (text.contains(",") ? ", with decimal points and no commas" : ""));
        }
        return numbers;
    }

    /** Starts a sentence. */
    String subject() {
        String own = optional("name");
        return "The URDF's " + (own == null ? Refusal.quote(name) : name + " " + Refusal.quote(own)) + " in line "
                + line;
    }

    Refusal fault(String predicate) {
        return Refusal.invalid(subject() + " " + predicate + ".");
    }
}
