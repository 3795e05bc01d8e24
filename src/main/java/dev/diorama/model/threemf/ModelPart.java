package dev.diorama.model.threemf;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Pose;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.model.Loading;
import dev.diorama.model.Srgb;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** One XML file of a 3MF: its objects, its colours and textures, and what it builds. */
final class ModelPart {
    static final int NONE = -1;

    private static final int BYTES_PER_ELEMENT = 64;
    private static final int BYTES_PER_OBJECT = 512;
    private static final Map<String, Double> METRES = Map.of(
            "micron", 1e-6, "millimeter", 1e-3, "centimeter", 0.01, "inch", 0.0254, "foot", 0.3048, "meter", 1.0);
    private static final Pattern WORD = Pattern.compile("\\S+");
    private static final Pattern COLOR = Pattern.compile("#\\p{XDigit}{6}(\\p{XDigit}{2})?");
    private static final Pattern READ_EXTENSIONS =
            Pattern.compile("http://schemas.microsoft.com/3dmanufacturing/(core|material|production)/.*");

    /** A use of an object, which lies in the file at {@code path}. */
    record Reference(String path, int object, Pose pose) {}

    /** An object. Each triangle has seven numbers: three vertices, a group of properties, and three indices into that. */
    record Shape(
            @Nullable String name,
            int group,
            int property,
            DoubleArrayList vertices,
            IntArrayList triangles,
            List<Reference> components) {}

    /** An image file, and how it is laid on. */
    record Tiling(
            String path, @Nullable String styleU, @Nullable String styleV, boolean nearest) {}

    /** Colours, or if it has a texture, coordinates in that. */
    record Group(int texture, List<Color> colors, FloatArrayList uvs) {}

    final Map<Integer, Shape> shapes = new HashMap<>();
    final Map<Integer, Group> groups = new HashMap<>();
    final Map<Integer, Tiling> textures = new HashMap<>();
    final List<Reference> build = new ArrayList<>();
    double metres = 1e-3;

    private final String path;
    private final Xml xml;
    private final Loading loading;
    private Shape shape = newShape(null, NONE, 0);
    private Group group = newGroup(NONE);

    ModelPart(String path, byte[] content, Loading loading) {
        this.path = path;
        this.loading = loading;
        xml = new Xml(content, path);
        String core = null;
        while (xml.next()) {
            loading.reserve(BYTES_PER_ELEMENT);
            String namespace = xml.namespace();
            core = core == null ? namespace : core;
            // Extensions reuse the core's names: a slice has vertices too.
            if (namespace.equals(core) || READ_EXTENSIONS.matcher(namespace).matches()) {
                readElement();
            } else {
                loading.warn("The extension " + Refusal.quote(namespace) + " is ignored.");
            }
        }
    }

    private void readElement() {
        switch (xml.name()) {
            case "vertex" -> {
                shape.vertices().add(xml.number("x"));
                shape.vertices().add(xml.number("y"));
                shape.vertices().add(xml.number("z"));
            }
            case "triangle" -> readTriangle();
            case "model" -> readRoot();
            case "object" -> {
                loading.reserve(BYTES_PER_OBJECT);
                shape = newShape(xml.optional("name"), xml.index("pid", NONE), xml.index("pindex", 0));
                shapes.put(xml.index("id"), shape);
            }
            case "component" -> shape.components().add(reference());
            case "item" -> build.add(reference());
            case "basematerials", "colorgroup", "texture2dgroup" -> {
                loading.reserve(BYTES_PER_OBJECT);
                group = newGroup(xml.index("texid", NONE));
                groups.put(xml.index("id"), group);
            }
            case "base" -> group.colors().add(color(xml.text("displaycolor")));
            case "color" -> group.colors().add(color(xml.text("color")));
            case "tex2coord" -> {
                group.uvs().add((float) xml.number("u"));
                group.uvs().add((float) (1 - xml.number("v")));
            }
            case "texture2d" ->
                textures.put(
                        xml.index("id"),
                        new Tiling(
                                xml.text("path"),
                                xml.optional("tilestyleu"),
                                xml.optional("tilestylev"),
                                "nearest".equals(xml.optional("filter"))));
            default -> {}
        }
    }

    private void readRoot() {
        Double unit = METRES.get(Objects.requireNonNullElse(xml.optional("unit"), "millimeter"));
        if (unit == null) {
            throw xml.damaged("has the unknown unit " + Refusal.quote(xml.text("unit")));
        }
        metres = unit;
        for (String prefix : words(Objects.requireNonNullElse(xml.optional("requiredextensions"), ""))) {
            String extension = Objects.requireNonNullElse(xml.namespace(prefix), prefix);
            if (!READ_EXTENSIONS.matcher(extension).matches()) {
                throw Refusal.invalid("The 3MF requires " + Refusal.quote(extension) + ", which cannot be read.");
            }
        }
    }

    private void readTriangle() {
        for (String corner : List.of("v1", "v2", "v3")) {
            int vertex = xml.index(corner);
            if (vertex >= shape.vertices().size() / 3) {
                throw xml.damaged("names vertex " + vertex + ", but its mesh has "
                        + shape.vertices().size() / 3);
            }
            shape.triangles().add(vertex);
        }
        if (xml.attributeCount() > 3
                && (xml.optional("paint_color") != null || xml.optional("mmu_segmentation") != null)) {
            loading.warn("The colours painted on in a slicer are ignored.");
        }
        int first = xml.index("p1", shape.property());
        shape.triangles().add(xml.index("pid", shape.group()));
        shape.triangles().add(first);
        shape.triangles().add(xml.index("p2", first));
        shape.triangles().add(xml.index("p3", first));
    }

    private Reference reference() {
        loading.reserve(BYTES_PER_OBJECT);
        String file = Objects.requireNonNullElse(xml.optional("path"), path);
        String transform = xml.optional("transform");
        if (transform == null) {
            return new Reference(file, xml.index("objectid"), Pose.IDENTITY);
        }
        double[] columns = words(transform).stream().mapToDouble(xml::toNumber).toArray();
        if (columns.length != Matrices.STRIDE) {
            throw xml.damaged("has a transform of " + columns.length + " numbers, not 12");
        }
        return new Reference(file, xml.index("objectid"), Pose.Affine.of(Matrices.load(columns, 0, new Matrix4d())));
    }

    private Color color(String text) {
        if (!COLOR.matcher(text).matches()) {
            throw xml.damaged("has " + Refusal.quote(text) + " where a colour should be");
        }
        int rgba = HexFormat.fromHexDigits(text + "ff", 1, 9);
        // Some writers give every colour an alpha of 0.
        return Srgb.color(
                (rgba >>> 24) / 255.0,
                (rgba >> 16 & 0xFF) / 255.0,
                (rgba >> 8 & 0xFF) / 255.0,
                (rgba & 0xFF) == 0 ? 1 : (rgba & 0xFF) / 255.0);
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().limit(100).map(word -> word.group()).toList();
    }

    private static Shape newShape(@Nullable String name, int group, int property) {
        return new Shape(name, group, property, new DoubleArrayList(), new IntArrayList(), new ArrayList<>());
    }

    private static Group newGroup(int texture) {
        return new Group(texture, new ArrayList<>(), new FloatArrayList());
    }
}
