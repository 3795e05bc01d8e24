package dev.diorama.model.gltf.data;

import dev.diorama.guard.isolation.Isolation;
import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GlbBuilder.Use;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Expands primitives that are compressed with Draco. Its library has no C interface, and is reached only through Assimp's
 * reader of glTF, which reorders vertices, flips texture coordinates and turns joints into bones. So Assimp gets a GLB made
 * for it, in which each attribute poses as a set of colours, which it leaves alone, and each position is the vertex's number.
 */
public final class GltfDraco {
    public static final String EXTENSION = "KHR_draco_mesh_compression";

    private static final int COLOR_SETS = 8;
    /** Too few vertices, too many, and right. */
    private static final int MOST_ATTEMPTS = 3;

    private static final int STRIDE = DracoJob.COMPONENTS * Float.BYTES;
    private static final Pattern USED =
            Pattern.compile("POSITION|NORMAL|TANGENT|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_\\d");

    /** A primitive's indices, and its attributes by name. */
    public record Expanded(GltfAccessor indices, Map<String, GltfAccessor> attributes) {}

    /** An attribute of the compressed mesh, and how the glTF describes it. */
    private record Attribute(String name, long id, AccessorNumbers type, int width, boolean normalized) {
        /** Assimp gives these as fractions of their range. It takes no other integers as colours, so Draco makes floats of those. */
        boolean comesAsFraction() {
            return type == AccessorNumbers.UNSIGNED_BYTE || type == AccessorNumbers.UNSIGNED_SHORT;
        }
    }

    private record Key(int view, List<Attribute> attributes, int corners, int vertices) {}

    private final GltfBuffers buffers;
    private final Loading loading;
    private final Map<Key, Expanded> expanded = new HashMap<>();

    public GltfDraco(GltfBuffers buffers, Loading loading) {
        this.buffers = buffers;
        this.loading = loading;
    }

    public Expanded expand(GltfValue primitive) {
        GltfValue compressed = primitive.extension(EXTENSION);
        GltfValue view = compressed.get("bufferView").resolve("bufferViews");
        int corners =
                (int) primitive.get("indices").resolve("accessors").get("count").whole();
        List<Attribute> attributes = compressed.get("attributes").names().stream()
                .filter(name -> USED.matcher(name).matches()
                        && primitive.get("attributes").get(name).isPresent())
                .map(name -> attribute(primitive, name))
                .toList();
        if (attributes.stream().noneMatch(attribute -> attribute.name().equals("POSITION"))) {
            throw compressed.invalid("has no POSITION");
        }
        int vertices = (int) primitive
                .get("attributes")
                .get("POSITION")
                .resolve("accessors")
                .get("count")
                .whole();
        return expanded.computeIfAbsent(
                new Key(view.index(), attributes, corners, vertices),
                key -> expand(compressed, buffers.view(view), key));
    }

    private static Attribute attribute(GltfValue primitive, String name) {
        GltfValue reference = primitive.get("attributes").get(name);
        GltfValue accessor = reference.resolve("accessors");
        int width = List.of("VEC2", "VEC3", "VEC4").indexOf(accessor.get("type").text()) + 2;
        if (width < 2) {
            throw reference.invalid("does not hold vectors");
        }
        boolean normalized =
                accessor.get("normalized").flag() || name.startsWith("COLOR") || name.startsWith("WEIGHTS");
        return new Attribute(
                name,
                primitive.extension(EXTENSION).get("attributes").get(name).whole(),
                AccessorNumbers.of(accessor.get("componentType")),
                width,
                normalized);
    }

    private Expanded expand(GltfValue compressed, ByteBuffer content, Key key) {
        Map<String, GltfAccessor> accessors = new HashMap<>();
        for (int first = 0; ; first += COLOR_SETS) {
            List<Attribute> batch = key.attributes()
                    .subList(
                            first, Math.min(first + COLOR_SETS, key.attributes().size()));
            ByteBuffer output = decode(compressed, content, batch, key);
            loading.count(output.limit());
            int start = Integer.BYTES * key.corners();
            int length = (output.limit() - start) / batch.size();
            for (int i = 0; i < batch.size(); i++) {
                accessors.put(
                        batch.get(i).name(),
                        accessor(
                                batch.get(i),
                                output.slice(start + i * length, length).order(output.order())));
            }
            if (first + COLOR_SETS >= key.attributes().size()) {
                return new Expanded(
                        new GltfAccessor(
                                key.corners(),
                                1,
                                AccessorNumbers.UNSIGNED_INT,
                                false,
                                new GltfAccessor.Elements(output, Integer.BYTES),
                                null),
                        accessors);
            }
        }
    }

    /** Exporters miscount the vertices that Draco has merged or split. The job then answers with a better count. */
    private ByteBuffer decode(GltfValue compressed, ByteBuffer content, List<Attribute> attributes, Key key) {
        int vertices = Math.max(1, key.vertices());
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            loading.reserve(2L * Integer.BYTES * vertices);
            ByteBuffer glb = ByteBuffer.wrap(disguise(content, attributes, key.corners(), vertices));
            byte[] reply = Isolation.run(
                    DracoJob.class,
                    "The glTF's " + compressed.path(),
                    glb,
                    loading.limits(),
                    attributes.size(),
                    key.corners());
            ByteBuffer output = ByteBuffer.wrap(reply).order(ByteOrder.LITTLE_ENDIAN);
            if (reply.length != Integer.BYTES) {
                return output;
            }
            vertices = output.getInt();
        }
        throw compressed.invalid(
                "is damaged: it does not hold the " + key.corners() + " indices that its primitive declares");
    }

    private static byte[] disguise(ByteBuffer content, List<Attribute> attributes, int corners, int vertices) {
        GlbBuilder glb = new GlbBuilder();
        ObjectNode mesh = GlbBuilder.object();
        ObjectNode primitive = mesh.putArray("primitives").addObject();
        primitive.put("indices", glb.add("accessors", GlbBuilder.accessor(AccessorNumbers.UNSIGNED_INT, 1, corners)));
        ObjectNode accessors = primitive
                .putObject("attributes")
                .put("POSITION", glb.integers(Use.DATA, 1, vertices, Integer.MAX_VALUE, vertex -> vertex));
        ObjectNode ids = glb.extension(primitive, EXTENSION)
                .put("bufferView", glb.view(content))
                .putObject("attributes");
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            accessors.put(
                    "COLOR_" + i,
                    glb.add(
                            "accessors",
                            GlbBuilder.accessor(
                                    attribute.comesAsFraction() ? attribute.type() : AccessorNumbers.FLOAT,
                                    attribute.width(),
                                    vertices)));
            ids.put("COLOR_" + i, attribute.id());
        }
        int node = glb.add("nodes", GlbBuilder.object().put("mesh", glb.add("meshes", mesh)));
        glb.root()
                .put("scene", 0)
                .putArray("scenes")
                .addObject()
                .putArray("nodes")
                .add(node);
        return glb.bytes();
    }

    private static GltfAccessor accessor(Attribute attribute, ByteBuffer data) {
        FloatBuffer numbers = data.asFloatBuffer();
        long fullScale = attribute.type().fullScale();
        if (attribute.comesAsFraction() && !attribute.normalized()) {
            IntStream.range(0, numbers.limit())
                    .forEach(i -> numbers.put(i, (float) Math.rint((double) numbers.get(i) * (double) fullScale)));
        } else if (fullScale > 1
                && attribute.normalized()
                && IntStream.range(0, numbers.limit())
                        .anyMatch(
                                i -> i % DracoJob.COMPONENTS < attribute.width() && Math.abs(numbers.get(i)) > 1.01)) {
            // Draco scales integers only if its own copy of the flag is set.
            IntStream.range(0, numbers.limit())
                    .forEach(i -> numbers.put(i, (float) attribute.type().normalize(numbers.get(i))));
        }
        return new GltfAccessor(
                data.limit() / STRIDE,
                attribute.width(),
                AccessorNumbers.FLOAT,
                false,
                new GltfAccessor.Elements(data, STRIDE),
                null);
    }
}
