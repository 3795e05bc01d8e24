package dev.diorama.web;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

/** A capture, read as its documentation says. */
final class Capture {
    final Map<String, byte[]> files;
    final JsonNode json;
    final int width;
    final int height;
    private final Supplier<FloatBuffer> depths;
    private final Supplier<IntBuffer> ids;
    private final Supplier<FloatBuffer> normals;

    Capture(Answer answer) {
        ArrayFiles zip = new ArrayFiles(answer);
        files = zip.files;
        json = zip.json("capture.json");
        width = json.required("width").intValue();
        height = json.required("height").intValue();
        depths = SingletonSupplier.of(() -> zip.floats("depth.npy", height, width));
        ids = SingletonSupplier.of(() -> zip.ints("ids.npy", height, width));
        normals = SingletonSupplier.of(() -> zip.floats("normals.npy", height, width, 3));
    }

    Vector3d normal(int x, int y) {
        int at = 3 * (y * width + x);
        return new Vector3d(
                normals.get().get(at), normals.get().get(at + 1), normals.get().get(at + 2));
    }

    /** The entry of {@code objects} for a node. */
    JsonNode object(String node) {
        return json.required("objects")
                .valueStream()
                .filter(object -> object.get("node").asString().equals(node))
                .findFirst()
                .orElseThrow();
    }

    float depth(int x, int y) {
        return depths.get().get(y * width + x);
    }

    int number(int x, int y) {
        return ids.get().get(y * width + x);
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
}
