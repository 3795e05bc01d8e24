package dev.diorama.model.assimp.collada;

import dev.diorama.model.XmlParsers;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An XML element with only the start of its text, which leaves out a file's long lists of numbers. */
record Element(String name, Map<String, String> attributes, StringBuilder start, List<Element> children) {
    private static final int LONGEST_TEXT = 200;
    private static final Element ABSENT = new Element("", Map.of(), new StringBuilder(), List.of());

    /** Gives the root. {@code each} is shown every element as it opens. */
    static Element parse(InputStream xml, Consumer<Element> each) throws XMLStreamException {

        // Only ids and numbers are used, so any encoding will do that takes every byte.
        XMLStreamReader reader = XmlParsers.of(new InputStreamReader(xml, StandardCharsets.ISO_8859_1), false);
        Element document = new Element("", Map.of(), new StringBuilder(), new ArrayList<>());
        Deque<Element> open = new ArrayDeque<>(List.of(document));
        do {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                Map<String, String> attributes = new HashMap<>();
                for (int i = 0; i < reader.getAttributeCount(); i++) {
                    attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
                }
                Element element = new Element(
                        reader.getLocalName(), Map.copyOf(attributes), new StringBuilder(0), new ArrayList<>());
                open.element().children.add(element);
                open.push(element);
                each.accept(element);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open.pop();
            } else if (event == XMLStreamConstants.CHARACTERS && !reader.isWhiteSpace()) {
                StringBuilder text = open.element().start;
                text.append(
                        reader.getTextCharacters(),
                        reader.getTextStart(),
                        Math.min(reader.getTextLength(), LONGEST_TEXT - text.length()));
            }
        } while (open.size() > 1 || document.children.isEmpty());
        return document.children.get(0);
    }

    static Element absent() {
        return ABSENT;
    }

    boolean isPresent() {
        return !name.isEmpty();
    }

    String attribute(String key) {
        return attributes.getOrDefault(key, "");
    }

    String text() {
        return start.toString().strip();
    }

    List<Element> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** The first element down a path of names, or an absent one. */
    Element get(String... path) {
        Element element = this;
        for (String step : path) {
            element = element.all(step).stream().findFirst().orElse(ABSENT);
        }
        return element;
    }

    double number(int index, double absent) {
        return number(text(), index, absent);
    }

    /** One of a list of numbers. */
    static double number(String list, int index, double absent) {
        String[] words = list.split("\\s+", -1);
        try {
            return index < words.length ? Double.parseDouble(words[index].replace(',', '.')) : absent;
        } catch (NumberFormatException e) {
            return absent;
        }
    }
}
