package dev.diorama.model.assimp.collada;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Text;
import dev.diorama.model.convert.Optics;
import dev.diorama.model.gltf.data.GlbBuilder;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds a file's cameras and lights, and what Assimp passes over without a word. Assimp has no orthographic cameras, loses
 * vertical fields of view, and refuses two cameras or lights of one name, so it is not shown any.
 */
public final class ColladaDocument {
    private static final int SEARCHED = 16 << 10;
    private static final Pattern Z_UP = Pattern.compile("<up_axis>\\s*Z_UP");
    private static final Pattern MORPH_CONTROLLER =
            Pattern.compile("<controller\\b[^<>]*+>\\s*+<morph\\b(?s:.*?)</controller>");
    private static final Pattern REFERENCE = Pattern.compile("(?<=[\"'])#[^\"'<>]*+");
    private static final List<String> HIDDEN = List.of("instance_camera", "instance_light");

    /** By the name of an element. */
    private static final Map<String, String> OMISSIONS = Map.of(
            "spline", "Splines are left out.",
            "brep", "Boundary representations are left out. Convert them to polygons.",
            "ph", "Polygons with holes are left out. Triangulate them on export.",
            "morph", "Morph targets are left out. Export the model as GLB or FBX to keep them.",
            "skew", "Skew transforms are left out.",
            "instance_rigid_body", "Physics is left out.",
            "instance_kinematics_scene", "Kinematics is left out.");

    private final Consumer<String> warnings;
    private final boolean zUp;
    private final Map<String, Element> byUrl = new HashMap<>();
    private final ByteBuffer file;
    private Element root = Element.absent();
    private final boolean hasOptics;

    /** Changes {@code file}, to hide its cameras and lights. */
    public ColladaDocument(ByteBuffer file, Consumer<String> warnings) {
        this.file = file;
        this.warnings = warnings;
        byte[] bytes = new byte[file.limit()];
        file.get(0, bytes);
        zUp = Z_UP.matcher(Text.start(bytes, SEARCHED)).find();
        int start = 0;
        while (start < bytes.length && bytes[start] != '<') {
            start++;
        }
        hasOptics = hideOptics(file);
        try {
            root = Element.parse(new ByteArrayInputStream(bytes, start, bytes.length - start), this::note);
        } catch (XMLStreamException e) {
            // Assimp's parser is more lenient.
            if (hasOptics) {
                warnings.accept("The XML is not well formed, so its cameras and lights are left out.");
            }
        }
    }

    /** Assimp fails on any morph, so each is taken out, and what named it names the geometry that it morphs. */
    public ByteBuffer forAssimp() {
        Map<String, String> bases = new HashMap<>();
        for (Element controller : byUrl.values()) {
            if (controller.get("morph").isPresent()) {
                bases.put(
                        "#" + controller.attribute("id"),
                        controller.get("morph").attribute("source"));
            }
        }
        if (bases.isEmpty()) {
            return file;
        }
        String rest =
                MORPH_CONTROLLER.matcher(ISO_8859_1.decode(file.duplicate())).replaceAll("");
        byte[] bytes = REFERENCE
                .matcher(rest)
                .replaceAll(url -> Matcher.quoteReplacement(bases.getOrDefault(url.group(), url.group())))
                .getBytes(ISO_8859_1);
        return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
    }

    public boolean hasZUp() {
        return zUp;
    }

    /** The GLB has Assimp's nodes, from 0 down. */
    public void addCamerasAndLights(GlbBuilder glb) {
        if (hasOptics && root.isPresent()) {
            Element scene = target(root.get("scene", "instance_visual_scene"));
            add(scene, 0, new Matrix4d(), glb.root().path("nodes"), new ColladaOptics(root, new Optics(glb), warnings));
        }
    }

    private void note(Element element) {
        String key = element.name() + "#" + element.attribute("id");
        byUrl.putIfAbsent(key, element);
        String omission = OMISSIONS.get(element.name());
        if (omission != null) {
            warnings.accept(omission);
        }
    }

    /** What an {@code instance_…} element names. */
    private Element target(Element instance) {
        return byUrl.getOrDefault(
                instance.name().replace("instance_", "") + instance.attribute("url"), Element.absent());
    }

    /** Walks both trees together. Assimp puts a node's own children before those that it instances. */
    private void add(Element source, int index, Matrix4d above, JsonNode nodes, ColladaOptics optics) {
        ObjectNode node = (ObjectNode) nodes.get(index);
        Matrix4d world = pose(node).mulLocal(above);
        for (String kind : HIDDEN) {
            List<Element> instances = source.all(kind);
            if (instances.size() > 1) {
                warnings.accept("The node " + quoted(node) + " has several cameras or lights; one of each is kept.");
            }
            if (!instances.isEmpty()
                    && !optics.put(target(instances.get(0)), node, world.getTranslation(new Vector3d()))) {
                warnings.accept("The camera or light of " + quoted(node) + " is not in the file.");
            }
        }
        List<Element> children = new ArrayList<>(source.all("node"));
        source.all("instance_node").stream()
                .map(this::target)
                .filter(Element::isPresent)
                .forEach(children::add);
        if (children.size() != node.path("children").size()) {
            warnings.accept("Any cameras and lights below " + quoted(node) + " are left out.");
            return;
        }
        for (int i = 0; i < children.size(); i++) {
            add(children.get(i), node.path("children").get(i).asInt(), world, nodes, optics);
        }
    }

    private static String quoted(JsonNode node) {
        return Refusal.quote(node.path("name").asString());
    }

    private static Matrix4d pose(JsonNode node) {
        if (node.has("matrix")) {
            return new Matrix4d().set(numbers(node, "matrix"));
        }
        double[] q = numbers(node, "rotation", 0, 0, 0, 1);
        return new Matrix4d()
                .translationRotateScale(
                        new Vector3d(numbers(node, "translation", 0, 0, 0)),
                        new Quaterniond(q[0], q[1], q[2], q[3]),
                        new Vector3d(numbers(node, "scale", 1, 1, 1)));
    }

    private static double[] numbers(JsonNode node, String field, double... absent) {
        return node.has(field)
                ? node.get(field).valueStream().mapToDouble(JsonNode::asDouble).toArray()
                : absent;
    }

    /** Renames their tags, since Assimp passes over elements that it does not know. True if there were any. */
    private static boolean hideOptics(ByteBuffer file) {
        boolean any = false;
        List<ByteBuffer> names = HIDDEN.stream().map(ISO_8859_1::encode).toList();
        for (int at = 1; at < file.limit(); at++) {
            if (file.get(at) == 'i'
                    && (file.get(at - 1) == '<' || (at > 1 && file.get(at - 2) == '<' && file.get(at - 1) == '/'))) {
                for (ByteBuffer name : names) {
                    if (name.equals(file.slice(at, Math.min(name.limit(), file.limit() - at)))) {
                        file.put(at, (byte) '_');
                        any = true;
                    }
                }
            }
        }
        return any;
    }
}
