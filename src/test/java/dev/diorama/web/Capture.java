package dev.diorama.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A capture, read as its documentation says. */
final class Capture {
    final Map<String, byte[]> files = new LinkedHashMap<>();
    final JsonNode json;
    final int width;
    final int height;
    private final FloatBuffer depths;
    private final IntBuffer ids;

    Capture(Answer answer) {
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(answer.ok().bytes()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), zip.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        json = JsonMapper.shared().readTree(files.get("capture.json"));
        width = json.required("width").intValue();
        height = json.required("height").intValue();
        depths = array("depth.npy", "<f4").asFloatBuffer();
        ids = array("ids.npy", "<u4").asIntBuffer();
    }

    float depth(int x, int y) {
        return depths.get(y * width + x);
    }

    int number(int x, int y) {
        return ids.get(y * width + x);
    }

    /** Null for the background. */
    String node(int x, int y) {
        return number(x, y) == 0
                ? null
                : json.get("nodes").required(Integer.toString(number(x, y))).asString();
    }

    /** The world points of a node's pixels. */
    List<Vector3d> points(String node) {
        Matrix4d toWorld = Scenario.matrix(json.required("extrinsics")).invert();
        List<Vector3d> points = new ArrayList<>();
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                if (node.equals(node(x, y))) {
                    points.add(toWorld.transformPosition(inCamera(x, y)));
                }
            }
        }
        return points;
    }

    private Vector3d inCamera(int x, int y) {
        JsonNode k = json.required("intrinsics");
        double z = depth(x, y);
        if (k.isNull()) {
            double metres = json.required("orthoHeight").doubleValue() / height;
            return new Vector3d((x - (width - 1) / 2.0) * metres, (y - (height - 1) / 2.0) * metres, z);
        }
        return new Vector3d(
                (x - k.get("cx").doubleValue()) / k.get("fx").doubleValue() * z,
                (y - k.get("cy").doubleValue()) / k.get("fy").doubleValue() * z,
                z);
    }

    private ByteBuffer array(String name, String type) {
        ByteBuffer file = ByteBuffer.wrap(files.get(name)).order(ByteOrder.LITTLE_ENDIAN);
        int start = 10 + file.getShort(8);
        assertThat(file.array()).startsWith(0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0).hasSize(start + 4 * width * height);
        assertThat(start % 64).isZero();
        assertThat(new String(file.array(), 10, start - 10, US_ASCII))
                .contains(
                        "'descr': '" + type + "'", "'fortran_order': False", "'shape': (" + height + ", " + width + ")")
                .endsWith("\n");
        return file.position(start).slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
