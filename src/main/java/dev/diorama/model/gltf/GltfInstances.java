package dev.diorama.model.gltf;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.model.gltf.data.GltfAccessors;
import dev.diorama.model.gltf.data.GltfValue;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The poses that {@code EXT_mesh_gpu_instancing} gives a node's mesh, relative to that node. */
final class GltfInstances {
    static final String EXTENSION = "EXT_mesh_gpu_instancing";

    private final int count;
    private final GltfValue attributes;
    private final GltfAccessors accessors;

    GltfInstances(GltfValue node, GltfAccessors accessors) {
        this.accessors = accessors;
        attributes = node.extension(EXTENSION).get("attributes");
        int[] counts = Stream.of("TRANSLATION", "ROTATION", "SCALE")
                .map(attributes::get)
                .filter(GltfValue::isPresent)
                .mapToInt(reference -> accessors.get(reference, "VEC3", "VEC4").count())
                .distinct()
                .toArray();
        if (counts.length > 1) {
            throw attributes.invalid("differ in how many instances they have");
        }
        count = counts.length == 0 ? 0 : counts[0];
    }

    /** 0 for a node that is not instanced. */
    int count() {
        return count;
    }

    List<Pose> poses() {
        double[] positions = numbers("TRANSLATION", "VEC3");
        double[] q = numbers("ROTATION", "VEC4");
        double[] scales = numbers("SCALE", "VEC3");
        return attributes.blamedFor(() -> IntStream.range(0, count)
                .<Pose>mapToObj(i -> new Pose.Trs(
                        vector(positions, i, Vec3.ZERO),
                        q.length == 0
                                ? Quat.IDENTITY
                                : Quat.normalized(q[4 * i], q[4 * i + 1], q[4 * i + 2], q[4 * i + 3]),
                        vector(scales, i, Vec3.ONE)))
                .toList());
    }

    private double[] numbers(String attribute, String type) {
        return attributes.get(attribute).isPresent()
                ? accessors.numbers(attributes.get(attribute), type)
                : new double[0];
    }

    private static Vec3 vector(double[] numbers, int i, Vec3 absent) {
        return numbers.length == 0 ? absent : new Vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
    }
}
