package dev.diorama.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes small ASCII FBX files, in metres and with Y up. A property is given as {@code "Lcl Translation=1,2,3"}. */
public final class TestFbx {
    static final int LINEAR = 0x4;
    static final int STEP = 0x2;

    /** Cubic, with automatic tangents that do not overshoot. */
    static final int EASED = 0x6108;

    static final long STACK = 900;
    static final long LAYER = 901;
    static final long TICKS = 46_186_158_000L;

    private final StringBuilder objects = new StringBuilder();
    private final StringBuilder connections = new StringBuilder();
    private String[] settings = {};
    private String creator = "a test";
    private long nextId = 1000;

    /**
     * A "door", 1 m wide and 2 m high, from (3,0,0) to (4,2,0) by a geometric translation. Its pivots lie on its left edge,
     * about which its clip turns it by 90° in 1 s. Its child "handle" is a 0.1 m square at (3.8,1,0).
     */
    public static byte[] doorWithPivots() {
        return new TestFbx()
                .model(1, "door", 0, "RotationPivot=3,0,0", "ScalingPivot=3,0,0", "GeometricTranslation=3,0,0")
                .rectangle(11, 1, 1, 2)
                .model(2, "handle", 1, "Lcl Translation=3.8,1,0")
                .rectangle(12, 2, 0.1, 0.1)
                .clip(1)
                .curve(LAYER, 1, "Lcl Rotation", "Y", LINEAR, 0, 90)
                .bytes();
    }

    TestFbx settings(String... properties) {
        settings = properties;
        return this;
    }

    TestFbx creator(String name) {
        creator = name;
        return this;
    }

    TestFbx object(String type, long id, String name, String subtype, String body, String... properties) {
        objects.append("%s: %d, \"%s::%s\", \"%s\" {\n%s%s\n}\n"
                .formatted(type, id, type, name, subtype, properties(properties), body));
        return this;
    }

    TestFbx connect(long source, long target) {
        connections.append("C: \"OO\",%d,%d\n".formatted(source, target));
        return this;
    }

    TestFbx connect(long source, long target, String property) {
        connections.append("C: \"OP\",%d,%d,\"%s\"\n".formatted(source, target, property));
        return this;
    }

    TestFbx model(long id, String name, long parent, String... properties) {
        return object("Model", id, name, "Mesh", "Version: 232", properties).connect(id, parent);
    }

    TestFbx attribute(long model, String subtype, String... properties) {
        return object("NodeAttribute", ++nextId, "", subtype, "", properties).connect(nextId, model);
    }

    /** From the origin, facing +Z. */
    TestFbx rectangle(long id, long model, double width, double height, String... more) {
        String body = array("Vertices", 0, 0, 0, width, 0, 0, width, height, 0, 0, height, 0)
                + array("PolygonVertexIndex", 0, 1, 2, -4)
                + String.join("\n", more);
        return object("Geometry", id, "", "Mesh", body).connect(id, model);
    }

    TestFbx clip(int seconds) {
        return object("AnimationStack", STACK, "clip", "", "", "LocalStop=" + seconds * TICKS)
                .object("AnimationLayer", LAYER, "base", "", "")
                .connect(LAYER, STACK);
    }

    /** With a key each second. */
    TestFbx curve(long layer, long target, String property, String component, int flags, double... values) {
        long node = ++nextId;
        long curve = ++nextId;
        double[] times = new double[values.length];
        Arrays.setAll(times, i -> (double) i * TICKS);
        String keys = array("KeyTime", times)
                + array("KeyValueFloat", values)
                + array("KeyAttrFlags", flags)
                + array("KeyAttrDataFloat", 0, 0, 0, 0)
                + array("KeyAttrRefCount", values.length);
        return object("AnimationCurveNode", node, "", "", "")
                .connect(node, layer)
                .connect(node, target, property)
                .object("AnimationCurve", curve, "", "", keys)
                .connect(curve, node, "d|" + component);
    }

    static String array(String name, double... numbers) {
        return "%s: *%d {\na: %s\n}\n"
                .formatted(
                        name,
                        numbers.length,
                        Arrays.stream(numbers)
                                .mapToObj(n -> n == Math.rint(n) ? Long.toString((long) n) : Double.toString(n))
                                .collect(Collectors.joining(",")));
    }

    static String layer(String kind, String mapping, String body) {
        return "LayerElement%s: 0 {\nMappingInformationType: \"%s\"\nReferenceInformationType: \"%s\"\n%s}\n"
                .formatted(kind, mapping, body.contains("Index:") ? "IndexToDirect" : "Direct", body);
    }

    String text() {
        return """
                ; FBX 7.4.0 project file
                FBXHeaderExtension: {
                FBXHeaderVersion: 1003
                FBXVersion: 7400
                Creator: "%s"
                }
                GlobalSettings: {
                %s}
                Objects: {
                %s}
                Connections: {
                %s}
                """.formatted(
                        creator,
                        properties(Stream.concat(Stream.of("UnitScaleFactor=100"), Stream.of(settings))
                                .toArray(String[]::new)),
                        objects,
                        connections);
    }

    byte[] bytes() {
        return text().getBytes(UTF_8);
    }

    Model read() {
        return Reading.read(bytes());
    }

    /** One that starts with "P:" is taken as it is. */
    private static String properties(String... properties) {
        return Stream.of(properties)
                .map(property -> {
                    String[] parts = property.split("=", 2);
                    if (parts.length == 1) {
                        return property + "\n";
                    }
                    String type =
                            parts[1].contains(",") ? "Vector3D" : parts[0].startsWith("Local") ? "KTime" : "double";
                    return "P: \"%s\", \"%s\", \"\", \"A\",%s\n".formatted(parts[0], type, parts[1]);
                })
                .collect(Collectors.joining("", "Properties70: {\n", "}\n"));
    }
}
