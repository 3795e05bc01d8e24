package dev.diorama.model.stl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.geometry.math.Pose;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.model.Edition;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelTally;
import dev.diorama.model.Name;
import dev.diorama.model.Srgb;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import dev.diorama.scene.component.Part;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Reads STL. Each solid becomes a node. The facets' normals are ignored, since they are often wrong or zero. */
public final class StlReader {
    private static final int HEADER = 80;
    private static final int FIRST_FACET = 84;
    private static final int FACET = 50;
    private static final int FIRST_VERTEX = 12;
    private static final int ATTRIBUTE = 48;
    private static final int TOP_BIT = 0x8000;
    private static final String HEADER_COLOR = "COLOR=";
    private static final Pattern TEXT = Pattern.compile("(?is)\\s*solid.*(facet\\s|end\\s?solid).*");

    private StlReader() {}

    /** A binary file may start with "solid" too, so its length is asked first. */
    public static boolean hasBinaryLength(byte[] bytes) {
        return bytes.length >= FIRST_FACET && FIRST_FACET + FACET * declaredFacets(bytes) == bytes.length;
    }

    public static boolean isText(byte[] bytes) {
        Words words = new Words(bytes, "The STL");
        findStatement(words);
        String start = new String(bytes, words.position(), Math.min(2048, bytes.length - words.position()), ISO_8859_1);
        return TEXT.matcher(start).matches() && !seemsBinary(bytes);
    }

    /** The format has no comments, but writers add them in the styles of #, ; and //. */
    private static boolean findStatement(Words words) {
        while (words.findWord()) {
            if (!words.takeMark(";") && !words.takeMark("//")) {
                return true;
            }
            words.skipLine();
        }
        return false;
    }

    /** Whether it starts as a binary file does, for one that is cut short or has more at its end. */
    public static boolean seemsBinary(byte[] bytes) {
        if (bytes.length < FIRST_FACET + FACET || declaredFacets(bytes) >= 1 << 27) {
            return false;
        }
        ByteBuffer file = littleEndian(bytes);
        double squared = Vector3d.lengthSquared(
                file.getFloat(FIRST_FACET), file.getFloat(FIRST_FACET + 4), file.getFloat(FIRST_FACET + 8));
        boolean hasCorners =
                IntStream.range(0, 9).anyMatch(i -> file.getFloat(FIRST_FACET + FIRST_VERTEX + 4 * i) != 0);
        return hasCorners && (squared == 0 || Math.abs(squared - 1) < 0.01);
    }

    public static Model read(byte[] bytes, Loading loading) {
        byte[] text = hasBinaryLength(bytes) ? null : Text.withoutMark(bytes);
        List<Model.Node> nodes = text != null && isText(text)
                ? readText(new Words(text, "The STL"), loading)
                : List.of(readBinary(bytes, loading));
        return ModelTally.model(StlFormat.FORMAT, null, nodes, List.of(), loading);
    }

    private static Model.Node readBinary(byte[] bytes, Loading loading) {
        int present = (bytes.length - FIRST_FACET) / FACET;
        // Writers that stream their facets leave the count at 0.
        long count = declaredFacets(bytes) == 0 ? present : declaredFacets(bytes);
        if (count > present) {
            throw Refusal.garbled(
                    "The STL is damaged: it declares " + count + " triangles, but holds only " + present + ".");
        }
        if (count < present) {
            loading.warn("The STL goes on after the " + count + " triangles that it declares; the rest is left out.");
        }
        ByteBuffer file = littleEndian(bytes);
        Facets facets = new Facets(loading, (int) count);
        for (int facet = 0; facet < count; facet++) {
            for (int at = start(facet) + FIRST_VERTEX; at < start(facet) + ATTRIBUTE; at += 12) {
                double x = file.getFloat(at);
                double y = file.getFloat(at + 4);
                double z = file.getFloat(at + 8);
                if (!Limits.isUsable(x) || !Limits.isUsable(y) || !Limits.isUsable(z)) {
                    throw Refusal.invalid("The STL is damaged: triangle " + facet
                            + " has a coordinate that is not a finite number within ±1e30.");
                }
                facets.addCorner(x, y, z);
            }
        }
        return Model.Node.plain(0, -1, null, Pose.IDENTITY, facets.parts(colors(bytes, (int) count)));
    }

    /**
     * Each facet's colour, or null if the file has none. With a colour in the header, a clear top bit marks a facet's own
     * red, green and blue; without, a set one marks its blue, green and red.
     */
    private static @Nullable IntFunction<Color> colors(byte[] bytes, int count) {
        ByteBuffer file = littleEndian(bytes);
        int mark = Text.start(bytes, HEADER - 4).indexOf(HEADER_COLOR);
        IntUnaryOperator attribute = facet -> Short.toUnsignedInt(file.getShort(start(facet) + ATTRIBUTE));
        if (mark < 0) {
            return IntStream.range(0, count).map(attribute).allMatch(bits -> bits < TOP_BIT)
                    ? null
                    : facet -> {
                        int bits = attribute.applyAsInt(facet);
                        return bits < TOP_BIT
                                ? Material.PLAIN.color()
                                : Srgb.color(fifth(bits, 10), fifth(bits, 5), fifth(bits, 0), 1);
                    };
        }
        int rgb = file.getInt(mark + HEADER_COLOR.length());
        Color whole = Srgb.color((rgb & 0xFF) / 255.0, (rgb >> 8 & 0xFF) / 255.0, (rgb >> 16 & 0xFF) / 255.0, 1);
        // All zeros would be all black, but means that the writer set none.
        boolean unset = IntStream.range(0, count).map(attribute).allMatch(bits -> bits == 0);
        return facet -> {
            int bits = attribute.applyAsInt(facet);
            return unset || bits >= TOP_BIT ? whole : Srgb.color(fifth(bits, 0), fifth(bits, 5), fifth(bits, 10), 1);
        };
    }

    private static List<Model.Node> readText(Words words, Loading loading) {
        List<Model.Node> nodes = new ArrayList<>();
        // The first edition stopped at a ; or // between solids, and its nodes must stay the same.
        while ((loading.edition() == Edition.FIRST && !nodes.isEmpty()) ? words.findWord() : findStatement(words)) {
            if (!words.word().toLowerCase(Locale.ROOT).startsWith("solid")) {
                loading.warn("The STL goes on after its last solid; the rest is left out.");
                break;
            }
            String name = Name.decode(words.rest()).text();
            if (name.toLowerCase(Locale.ROOT).contains("facet normal")) {
                throw words.damaged("holds whole facets").because(Refusal.Reason.GARBLED_UPLOAD);
            }
            loading.limits().checkNodes(nodes.size() + 1L);
            nodes.add(Model.Node.plain(
                    nodes.size(), -1, name.isEmpty() ? null : name, Pose.IDENTITY, readSolid(words, loading)));
        }
        return List.copyOf(nodes);
    }

    private static List<Part> readSolid(Words words, Loading loading) {
        Facets facets = new Facets(loading, 0);
        while (findStatement(words) && !words.take("endsolid") && !words.take("end")) {
            if (words.take("color")) {
                loading.warn("The 'color' lines of a text STL are ignored.");
                words.skipLine();
            } else {
                readFacet(words, facets);
            }
            if (!findStatement(words)) {
                throw words.damaged("is the last, but 'endsolid' should follow: the file is cut short");
            }
        }
        words.skipLine();
        return facets.parts(null);
    }

    private static void readFacet(Words words, Facets facets) {
        expect(words, "facet");
        if (words.take("normal")) {
            for (int i = 0; i < 3; i++) {
                words.word();
            }
        }
        expect(words, "outer");
        expect(words, "loop");
        for (int corner = 0; corner < 3; corner++) {
            expect(words, "vertex");
            facets.addCorner(words.coordinate(), words.coordinate(), words.coordinate());
        }
        expectEnd(words, "endloop", "loop");
        expectEnd(words, "endfacet", "facet");
    }

    /** As one word or two. */
    private static void expectEnd(Words words, String joined, String block) {
        if (!findStatement(words) || !(words.take(joined) || (words.take("end") && words.take(block)))) {
            throw words.unexpected("'" + joined + "'");
        }
    }

    private static void expect(Words words, String keyword) {
        if (!findStatement(words) || !words.take(keyword)) {
            throw words.unexpected("'" + keyword + "'");
        }
    }

    private static double fifth(int bits, int shift) {
        return (bits >> shift & 31) / 31.0;
    }

    private static int start(int facet) {
        return FIRST_FACET + FACET * facet;
    }

    private static long declaredFacets(byte[] bytes) {
        return Integer.toUnsignedLong(littleEndian(bytes).getInt(HEADER));
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
