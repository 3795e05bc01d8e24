package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What a client holds after a run of binary frames. It follows {@code docs/stream.md} and shares no code with the server. */
public final class BinaryPicture {
    record Item(String key, int look, Matrix4d matrix, Vector3d scale) {}

    final Map<Integer, Item> items = new HashMap<>();
    final Map<Integer, JsonNode> looks = new HashMap<>();
    final ObjectNode fields = JsonMapper.shared().createObjectNode();
    int frame;
    long revision;
    int movesSeen;

    public void apply(ByteBuffer in) {
        assertThat(text(in, 4)).isEqualTo("DIOF");
        if ((in.getInt(4) & 1) != 0) {
            items.clear();
            looks.clear();
        }
        assertThat(in.getInt(8)).isEqualTo(++frame);
        revision = (long) in.getDouble(16);
        Vector3d origin = new Vector3d(in.getDouble(32), in.getDouble(40), in.getDouble(48));

        in.position(in.getInt(12));
        String json = text(in, in.getInt(64));
        if (!json.isEmpty()) {
            ObjectNode changed = (ObjectNode) JsonMapper.shared().readTree(json);
            changed.path("looks").forEach(look -> looks.put(look.get("id").asInt(), look));
            fields.setAll(changed);
        }
        IntStream.range(0, in.getInt(68))
                .forEach(i -> assertThat(items.remove(in.getInt())).isNotNull());
        IntStream.range(0, in.getInt(72)).forEach(i -> place(in));
        IntStream.range(0, in.getInt(76)).forEach(i -> move(in, origin));
        looks.keySet().retainAll(items.values().stream().map(Item::look).collect(Collectors.toSet()));
    }

    /** Each item's matrix, by its key. */
    public Map<String, Matrix4d> matrices() {
        return items.values().stream().collect(Collectors.toMap(Item::key, Item::matrix));
    }

    private void place(ByteBuffer in) {
        int handle = in.getInt();
        int look = in.getInt();
        Matrix4d matrix = new Matrix4d();
        for (int i = 0; i < 12; i++) {
            matrix.set(i / 3, i % 3, i < 9 ? in.getFloat() : in.getDouble());
        }
        String key = text(in, Short.toUnsignedInt(in.getShort()));
        assertThat(items.containsKey(handle)).as("whether the handle is in use").isEqualTo(key.isEmpty());
        Vector3d scale = matrix.getScale(new Vector3d()).mul(matrix.determinant() < 0 ? -1 : 1, 1, 1);
        items.put(handle, new Item(key.isEmpty() ? items.get(handle).key() : key, look, matrix, scale));
    }

    private void move(ByteBuffer in, Vector3d origin) {
        int word = in.getInt();
        Vector3d position = new Vector3d(in.getFloat(), in.getFloat(), in.getFloat()).add(origin);
        double[] q = new double[4];
        Arrays.setAll(q, part -> part == word >>> 30 ? 0 : in.getFloat());
        q[word >>> 30] =
                Math.sqrt(1 - DoubleStream.of(q).map(part -> part * part).sum());

        Item item = items.get(word & 0x3FFF_FFFF);
        item.matrix().translationRotateScale(position, new Quaterniond(q[0], q[1], q[2], q[3]), item.scale());
        movesSeen++;
    }

    private static String text(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
