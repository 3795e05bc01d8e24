package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.bench.Layout;
import dev.diorama.geometry.math.Vec3;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** Nodes that get a new position and rotation with each write. */
final class Movers {
    private static final int POSITIONS_AND_ROTATIONS = 3;
    private static final int FLOATS = 8;
    private static final double LONGEST_STEP = 0.25;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private final SplittableRandom random = new SplittableRandom(3);
    private final String[] ids;
    private final Vec3[] homes;
    private final double[] positions;
    private final double[] rotations;

    Movers(Layout layout, int[] nodes) {
        ids = IntStream.of(nodes).mapToObj(Stage::id).toArray(String[]::new);
        homes = IntStream.of(nodes)
                .mapToObj(node -> layout.nodes().get(node).position())
                .toArray(Vec3[]::new);
        positions = new double[3 * nodes.length];
        rotations = new double[4 * nodes.length];
    }

    /** Cubes within the cameras' reach, so that none moves unseen for its distance. */
    static Movers nearTheCentre(Layout layout, int count) {
        List<Vector3d> worlds = new ArrayList<>();
        for (Layout.Node node : layout.nodes()) {
            Vector3d local = new Vector3d(node.position().toJoml());
            worlds.add(node.parent() == Layout.TOP ? local : local.add(worlds.get(node.parent())));
        }
        int[] near = IntStream.range(0, worlds.size())
                .filter(node ->
                        layout.nodes().get(node).hasCube() && worlds.get(node).length() < layout.far())
                .toArray();
        return new Movers(layout, Arrays.copyOf(IntArrays.shuffle(near, new Random(3)), count));
    }

    byte[] nextBinary() {
        return next(
                POSITIONS_AND_ROTATIONS,
                Double.BYTES,
                body -> body.asDoubleBuffer().put(positions).put(rotations));
    }

    byte[] nextFloats() {
        return next(POSITIONS_AND_ROTATIONS | FLOATS, Float.BYTES, body -> {
            for (double[] column : List.of(positions, rotations)) {
                for (double value : column) {
                    body.putFloat((float) value);
                }
            }
        });
    }

    private byte[] next(int flags, int numberBytes, Consumer<ByteBuffer> writeNumbers) {
        move();
        int idBytes =
                Arrays.stream(ids).mapToInt(id -> Short.BYTES + id.length()).sum();
        ByteBuffer body =
                ByteBuffer.allocate(12 + idBytes + 7 * numberBytes * ids.length).order(ByteOrder.LITTLE_ENDIAN);
        body.put("DIOP".getBytes(UTF_8)).putInt(flags).putInt(ids.length);
        for (String id : ids) {
            body.putShort((short) id.length()).put(id.getBytes(UTF_8));
        }
        writeNumbers.accept(body);
        return body.array();
    }

    byte[] nextJson() {
        move();
        ByteArrayOutputStream body = new ByteArrayOutputStream(160 * ids.length);
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), body)) {
            json.writeStartObject();
            json.writeName("ids").writeArray(ids, 0, ids.length);
            json.writeName("positions").writeArray(positions, 0, positions.length);
            json.writeName("rotations").writeArray(rotations, 0, rotations.length);
            json.writeEndObject();
        }
        return body.toByteArray();
    }

    private void move() {
        for (int i = 0; i < ids.length; i++) {
            positions[3 * i] = homes[i].x() + random.nextDouble(LONGEST_STEP);
            positions[3 * i + 1] = homes[i].y() + random.nextDouble(LONGEST_STEP);
            positions[3 * i + 2] = homes[i].z() + random.nextDouble(LONGEST_STEP);
        }
        Arrays.setAll(rotations, i -> random.nextDouble(-1, 1));
    }
}
