package dev.diorama.model.gltf;

import dev.diorama.animation.Skin;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.rig.Rig;
import dev.diorama.model.Loading;
import dev.diorama.model.gltf.data.GltfAccessors;
import dev.diorama.model.gltf.data.GltfValue;
import dev.diorama.scene.component.Part;
import java.nio.IntBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Reads a glTF's skins, each once, and checks them against the meshes that they move. */
final class GltfSkins {
    private static final int BYTES_PER_JOINT = 256;

    private final GltfAccessors accessors;
    private final IntPredicate isShown;
    private final Loading loading;
    private final Map<Integer, Optional<Skin>> skins = new HashMap<>();
    private final Map<Rig, Integer> lastJoints = new HashMap<>();

    GltfSkins(GltfAccessors accessors, IntPredicate isShown, Loading loading) {
        this.accessors = accessors;
        this.isShown = isShown;
        this.loading = loading;
    }

    /** The skin of a node that draws these parts, if it has one that moves them all. */
    @Nullable
    Skin of(GltfValue node, List<Part> parts) {
        if (!node.get("skin").isPresent() || parts.isEmpty()) {
            return null;
        }
        GltfValue value = node.get("skin").resolve("skins");
        Skin skin = skins.computeIfAbsent(value.index(), index -> read(value)).orElse(null);
        if (skin == null) {
            return null;
        }
        for (Part part : parts) {
            Rig rig = part.geometry().mesh().extras().rig();
            if (rig == null || rig.influences() == 0) {
                loading.warn(node.path() + " has a skin, which is ignored, since its mesh has no joints.");
                return null;
            }
            int last = lastJoints.computeIfAbsent(rig, GltfSkins::lastJoint);
            if (last >= skin.joints().size()) {
                throw node.invalid("has a mesh that names joint " + last + ", but " + value.path() + " has "
                        + skin.joints().size());
            }
        }
        return skin;
    }

    private Optional<Skin> read(GltfValue skin) {
        List<Integer> joints = skin.get("joints").items().stream()
                .map(joint -> joint.resolve("nodes").index())
                .toList();
        if (!joints.stream().allMatch(isShown::test)) {
            loading.warn(skin.path() + " has joints outside the scene, and is ignored.");
            return Optional.empty();
        }
        loading.reserve((long) joints.size() * BYTES_PER_JOINT);
        GltfValue reference = skin.get("inverseBindMatrices");
        if (!reference.isPresent()) {
            return Optional.of(new Skin(joints, Collections.nCopies(joints.size(), Pose.Affine.of(new Matrix4d()))));
        }
        double[] matrices = accessors.numbers(reference, "MAT4");
        if (matrices.length / 16 < joints.size()) {
            throw reference.invalid("has " + matrices.length / 16 + " matrices for " + joints.size() + " joints");
        }
        return Optional.of(new Skin(
                joints,
                IntStream.range(0, joints.size())
                        .mapToObj(joint -> Pose.Affine.of(new Matrix4d().set(matrices, 16 * joint)))
                        .toList()));
    }

    private static int lastJoint(Rig rig) {
        IntBuffer joints = rig.joints();
        return IntStream.range(0, joints.limit()).map(joints::get).max().orElse(0);
    }
}
