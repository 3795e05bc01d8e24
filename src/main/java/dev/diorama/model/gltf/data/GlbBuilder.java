package dev.diorama.model.gltf.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.animation.Curve;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.component.Light;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes a GLB: the caller fills in the JSON, and hands over the numbers and bytes that go into the binary chunk. */
public final class GlbBuilder {
    /** What an accessor is for. */
    public enum Use {
        DATA(0, false),
        TIMES(0, true),
        VERTICES(34962, false),
        POSITIONS(34962, true),
        INDICES(34963, false);

        private final int target;
        private final boolean needsBounds;

        Use(int target, boolean needsBounds) {
            this.target = target;
            this.needsBounds = needsBounds;
        }
    }

    private static final String LIGHTS = "KHR_lights_punctual";
    private static final int LONGEST_FILE = Integer.MAX_VALUE - 64;
    private static final int HEADERS = 28;
    private static final int PIECE = 1 << 16;
    private static final long CHECKED_EVERY = 4 << 20;

    private final ObjectNode gltf = JsonNodeFactory.instance.objectNode();
    private final List<byte[]> kept = new ArrayList<>();
    private final @Nullable Consumer<byte[]> binary;
    private final Set<String> extensions = new TreeSet<>();
    private final Map<Curve, ObjectNode> samplers = new HashMap<>();
    private final ByteBuffer piece = ByteBuffer.allocate(PIECE).order(ByteOrder.LITTLE_ENDIAN);
    private long length;
    private long unchecked;

    /** For {@link #bytes}. */
    public GlbBuilder() {
        this(null);
    }

    /** For {@link #finish}. {@code binary} takes over the pieces of the binary chunk, which so need not fit in memory. */
    public GlbBuilder(@Nullable Consumer<byte[]> binary) {
        this.binary = binary;
        gltf.putObject("asset").put("version", "2.0").put("generator", "Diorama");
    }

    public ObjectNode root() {
        return gltf;
    }

    /** A new object, for {@link #add}. */
    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** Appends to a top-level array, and gives the item's index. */
    public int add(String array, ObjectNode item) {
        reserve(1024);
        return gltf.withArrayProperty(array).add(item).size() - 1;
    }

    /** An object's extension, which is made and listed as used if need be. */
    public ObjectNode extension(ObjectNode owner, String name) {
        extensions.add(name);
        return owner.withObjectProperty("extensions").withObjectProperty(name);
    }

    public static void putNumbers(ObjectNode owner, String name, double... numbers) {
        ArrayNode array = owner.putArray(name);
        for (double number : numbers) {
            array.add(number);
        }
    }

    /** Writes what differs from glTF's defaults. */
    public static void putPose(ObjectNode node, Pose.Trs pose) {
        Quat q = pose.rotation();
        if (!pose.position().equals(Vec3.ZERO)) {
            putNumbers(
                    node,
                    "translation",
                    pose.position().x(),
                    pose.position().y(),
                    pose.position().z());
        }
        if (!q.equals(Quat.IDENTITY)) {
            putNumbers(node, "rotation", q.x(), q.y(), q.z(), q.w());
        }
        if (!pose.scale().equals(Vec3.ONE)) {
            putNumbers(
                    node,
                    "scale",
                    pose.scale().x(),
                    pose.scale().y(),
                    pose.scale().z());
        }
    }

    /** Writes a matrix as position, rotation and scale, unless it is sheared by more than {@code tolerance}. */
    public static void putPose(ObjectNode node, Matrix4d matrix, double tolerance) {
        Pose.Trs trs = matrix.isFinite() ? Poses.decompose(matrix, tolerance) : null;
        if (trs == null) {
            putNumbers(node, "matrix", matrix.get(new double[16]));
        } else {
            putPose(node, trs);
        }
    }

    /** Adds a texture of an image, with a sampler that has these codes for wrapping. */
    public int texture(int image, int wrapS, int wrapT) {
        int sampler = add("samplers", object().put("wrapS", wrapS).put("wrapT", wrapT));
        return add("textures", object().put("source", image).put("sampler", sampler));
    }

    /** Gives a node a new light, for the caller to fill in. */
    public ObjectNode light(ObjectNode node, Light.Type type) {
        ArrayNode lights = extension(gltf, LIGHTS).withArrayProperty("lights");
        extension(node, LIGHTS).put("light", lights.size());
        return lights.addObject().put("type", type.name().toLowerCase(Locale.ROOT));
    }

    /** Adds a buffer view of bytes. */
    public int view(ByteBuffer content) {
        int bytes = content.remaining();
        for (int from = 0, count; from < bytes; from += count) {
            count = Math.min(bytes - from, room().remaining());
            piece.put(content.slice(content.position() + from, count));
        }
        return endView(bytes, Use.DATA);
    }

    /** Adds an accessor of floats, {@code width} to an element. */
    public int floats(Use use, int width, int count, IntToDoubleFunction numbers) {
        double[] min = new double[width];
        double[] max = new double[width];
        for (int i = 0; i < count * width; i++) {
            float number = (float) numbers.applyAsDouble(i);
            room().putFloat(number);
            min[i % width] = i < width ? number : Math.min(min[i % width], number);
            max[i % width] = i < width ? number : Math.max(max[i % width], number);
        }
        ObjectNode accessor = accessor(AccessorNumbers.FLOAT, width, count)
                .put("bufferView", endView((long) count * width * Float.BYTES, use));
        if (use.needsBounds) {
            putNumbers(accessor, "min", min);
            putNumbers(accessor, "max", max);
        }
        return add("accessors", accessor);
    }

    /** Adds an accessor of whole numbers below {@code bound}: 16 bits each if that is enough. */
    public int integers(Use use, int width, int count, int bound, IntUnaryOperator numbers) {
        AccessorNumbers type = bound <= 0xFFFF ? AccessorNumbers.UNSIGNED_SHORT : AccessorNumbers.UNSIGNED_INT;
        for (int i = 0; i < count * width; i++) {
            if (type == AccessorNumbers.UNSIGNED_SHORT) {
                room().putShort((short) numbers.applyAsInt(i));
            } else {
                room().putInt(numbers.applyAsInt(i));
            }
        }
        return add(
                "accessors",
                accessor(type, width, count).put("bufferView", endView((long) count * width * type.bytes(), use)));
    }

    /** Adds a skin of the nodes with these indices. */
    public int skin(List<Integer> joints, List<Matrix4d> inverseBinds) {
        ObjectNode skin = object().put(
                        "inverseBindMatrices",
                        floats(
                                Use.DATA,
                                16,
                                joints.size(),
                                i -> inverseBinds.get(i / 16).get(i % 16 / 4, i % 4)));
        joints.forEach(skin.putArray("joints")::add);
        return add("skins", skin);
    }

    /** Adds a curve to an animation, as a sampler and a channel for a node. Its times must differ as floats. */
    public void channel(ObjectNode animation, int node, Curve curve) {
        reserve(1024);
        ArrayNode own = animation.withArrayProperty("samplers").add(samplers.computeIfAbsent(curve, this::sampler));
        animation
                .withArrayProperty("channels")
                .addObject()
                .put("sampler", own.size() - 1)
                .putObject("target")
                .put("node", node)
                .put(
                        "path",
                        curve.path() == Curve.Path.POSITION
                                ? "translation"
                                : curve.path().name().toLowerCase(Locale.ROOT));
    }

    /** The whole file. */
    public byte[] bytes() {
        byte[] head = finish();
        reserve(head.length + length);
        ByteBuffer file = ByteBuffer.allocate(head.length + (int) length).put(head);
        kept.forEach(file::put);
        return file.array();
    }

    /** Passes on the last of the binary chunk, and returns all of the file that comes before that chunk's data. */
    public byte[] finish() {
        passOnPiece();
        if (length > 0) {
            gltf.putArray("buffers").addObject().put("byteLength", length);
        }
        if (!extensions.isEmpty()) {
            extensions.forEach(gltf.putArray("extensionsUsed")::add);
        }
        byte[] json = JsonMapper.shared().writeValueAsBytes(gltf);
        int jsonLength = json.length + padding(json.length);
        long headLength = HEADERS - (length > 0 ? 0L : 8L) + jsonLength;
        requireLength(headLength + length);
        reserve(headLength);
        byte[] bytes = new byte[(int) headLength];
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(GlbChunks.MAGIC).putInt(2).putInt((int) (headLength + length));
        file.putInt(jsonLength)
                .putInt(GlbChunks.JSON_CHUNK)
                .put(json)
                .put(" ".repeat(padding(json.length)).getBytes(UTF_8));
        if (length > 0) {
            file.putInt((int) length).putInt(GlbChunks.BINARY_CHUNK);
        }
        return bytes;
    }

    private ObjectNode sampler(Curve given) {
        Curve curve = given.withTangents();
        DoubleBuffer times = curve.times();
        DoubleBuffer values = curve.values();
        int width = curve.path() == Curve.Path.WEIGHTS ? 1 : curve.width();
        return object().put("input", floats(Use.TIMES, 1, times.limit(), times::get))
                .put("output", floats(Use.DATA, width, values.limit() / width, values::get))
                .put(
                        "interpolation",
                        curve.interpolation() == Curve.Interpolation.HERMITE
                                ? "CUBICSPLINE"
                                : curve.interpolation().name());
    }

    /** An accessor that has no data yet. */
    static ObjectNode accessor(AccessorNumbers type, int width, int count) {
        String shape = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + width;
        return object().put("componentType", type.code()).put("type", shape).put("count", count);
    }

    /** For the bytes that were just written. */
    private int endView(long bytes, Use use) {
        ObjectNode view = object().put("buffer", 0).put("byteOffset", length).put("byteLength", bytes);
        length += bytes + padding((int) bytes);
        requireLength(length);
        piece.put(new byte[padding((int) bytes)]);
        return add("bufferViews", use.target == 0 ? view : view.put("target", use.target));
    }

    /** A view starts on a multiple of four, as a piece ends on one, so no number is split between two pieces. */
    private ByteBuffer room() {
        if (!piece.hasRemaining()) {
            Caller.current().requirePresent();
            passOnPiece();
        }
        return piece;
    }

    private void passOnPiece() {
        byte[] full = new byte[piece.position()];
        piece.get(0, full).clear();
        if (binary != null) {
            binary.accept(full);
        } else {
            reserve(full.length);
            kept.add(full);
        }
    }

    /** Refuses a file of this many bytes if that is too many. */
    public static void requireLength(long bytes) {
        if (bytes > LONGEST_FILE) {
            throw Refusal.tooLarge("The GLB would be larger than 2 GiB. Export a part at a time, with node=.");
        }
    }

    private void reserve(long bytes) {
        unchecked += bytes;
        if (unchecked >= CHECKED_EVERY) {
            Memory.reserve(unchecked, "Writing the GLB");
            unchecked = 0;
        }
    }

    private static int padding(int bytes) {
        return -bytes & 3;
    }
}
