package dev.diorama.model.ply;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Edition;
import dev.diorama.model.Loading;
import dev.diorama.model.Name;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a PLY says of its content.
 *
 * @param order null for text
 * @param textures the images that comments name, in the order by which faces count them
 */
public record PlyHeader(@Nullable ByteOrder order, List<Element> elements, List<Name> textures) {
    private static final int MOST_LINES = 10_000;
    private static final Pattern DECLARATION = Pattern.compile("(?i)(format|element|property)[^\\x00-\\x7F]");

    public record Element(String name, int count, List<Property> properties) {}

    /** {@code lengthType} is null unless the property is a list. */
    public record Property(
            String name, PlyType type, @Nullable PlyType lengthType) {}

    /** Leaves {@code words} after "end_header". */
    public static PlyHeader read(Words words, Loading loading) {
        ByteOrder order = null;
        List<String> textures = new ArrayList<>();
        List<Element> elements = new ArrayList<>();
        for (int lines = 0; !words.take("end_header"); lines++) {
            if (words.take("format")) {
                order = order(words);
            } else if (words.take("element")) {
                elements.add(element(words));
            } else if (!elements.isEmpty() && words.take("property")) {
                PlyType lengthType = words.take("list") ? PlyType.read(words) : null;
                PlyType type = PlyType.read(words);
                elements.get(elements.size() - 1).properties().add(new Property(words.keyword(), type, lengthType));
            } else if (words.take("comment")) {
                if (words.take("texturefile")) {
                    textures.add(words.rest().replace("\"", ""));
                }
            } else if (words.hasWord() && !words.take("ply") && !words.take("obj_info")) {
                passOver(words, loading);
            }
            words.skipLine();
            if (!words.findWord() || lines > MOST_LINES) {
                throw words.unexpected("'end_header'");
            }
        }
        Charset encoding = Text.encodingOf(String.join("\n", textures));
        return new PlyHeader(
                order,
                elements,
                textures.stream().map(name -> Name.decode(name, encoding)).toList());
    }

    /** Some writers leave out the word "comment". A declaration that is passed over would shift the values, though. */
    private static void passOver(Words words, Loading loading) {
        String line = Name.decode(words.rest()).text();
        if (loading.edition() != Edition.FIRST && DECLARATION.matcher(line).lookingAt()) {
            throw words.damaged("has " + Refusal.quote(line) + " where plain spaces should part the words");
        }
        loading.warn("The header's line " + Refusal.quote(line) + " is unknown, and is ignored.");
    }

    private static @Nullable ByteOrder order(Words words) {
        if (words.take("ascii")) {
            return null;
        }
        if (words.take("binary_little_endian")) {
            return ByteOrder.LITTLE_ENDIAN;
        }
        if (words.take("binary_big_endian")) {
            return ByteOrder.BIG_ENDIAN;
        }
        throw words.unexpected("ascii, binary_little_endian or binary_big_endian");
    }

    private static Element element(Words words) {
        String name = words.keyword();
        double count = words.number();
        if (count < 0 || count != (int) count) {
            throw words.damaged("does not give a count of elements that a file can hold");
        }
        return new Element(name, (int) count, new ArrayList<>());
    }
}
