package dev.diorama.model.export;

import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Skin;
import dev.diorama.geometry.math.Pose;
import dev.diorama.model.gltf.data.GlbBuilder;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Writes the skins whose joints are in the export. */
final class SkinWriter {
    static final int MOST_JOINTS = 0xFFFF;

    private record InFile(String placer, int index) {}

    private record Placed(String placer, Skin skin) {}

    private final GlbBuilder glb;
    private final List<Excerpt.Node> nodes;
    private final Object2IntMap<InFile> places = new Object2IntOpenHashMap<>();
    private final int[] tops;
    private final Map<Placed, OptionalInt> skins = new HashMap<>();

    SkinWriter(GlbBuilder glb, List<Excerpt.Node> nodes) {
        this.glb = glb;
        this.nodes = nodes;
        tops = new int[nodes.size()];
        for (int place = 0; place < tops.length; place++) {
            Excerpt.Node node = nodes.get(place);
            tops[place] = node.parent() == Excerpt.NO_PARENT ? place : tops[node.parent()];
            if (node.own().origin() != null) {
                places.put(
                        new InFile(
                                node.own().origin().placer(),
                                node.own().origin().index()),
                        place);
            }
        }
    }

    /** The index of a node's skin; none unless its joints are all here, each once, and in one tree, as glTF demands. */
    OptionalInt of(int place, Skin skin) {
        return skins.computeIfAbsent(
                new Placed(requireNonNull(nodes.get(place).own().origin()).placer(), skin), this::write);
    }

    private OptionalInt write(Placed placed) {
        List<Integer> joints = placed.skin().joints().stream()
                .map(index -> places.getOrDefault(new InFile(placed.placer(), index), -1))
                .toList();
        if (joints.size() > MOST_JOINTS
                || joints.contains(-1)
                || Set.copyOf(joints).size() < joints.size()
                || joints.stream().anyMatch(joint -> tops[joint] != tops[joints.get(0)])) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(glb.skin(
                joints,
                placed.skin().inverseBinds().stream().map(Pose::toMatrix).toList()));
    }
}
