package dev.diorama.model.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Puppet;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.scene.Posing;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Writes first one animation of all that moves in the scene, and then each placed model's own. */
final class AnimationWriter {
    /**
     * One of a node's curves.
     *
     * @param placer the id of the node that places the model whose clip it is in; null for the scene's animation
     */
    record Channel(@Nullable String placer, int clip, Curve curve) {}

    private final GlbBuilder glb;
    private final Unrolling unrolling;
    private final ObjectNode scene = GlbBuilder.object().put("name", "Scene");
    private final Map<String, SortedMap<Integer, ObjectNode>> clips = new LinkedHashMap<>();
    private final IdentityHashMap<Curve, Curve> legal = new IdentityHashMap<>();

    AnimationWriter(GlbBuilder glb, Timeline timeline, Set<String> warnings) {
        this.glb = glb;
        unrolling = new Unrolling(timeline, warnings);
    }

    List<Channel> channels(Excerpt.Node node) {
        List<Channel> channels = new ArrayList<>();
        unrolling.curves(node.motions()).forEach(curve -> channels.add(new Channel(null, 0, curve)));
        Puppet puppet = Posing.puppet(node.own());
        if (puppet != null) {
            String placer = requireNonNull(node.own().origin()).placer();
            Reframing turn = new Reframing(puppet.turn(), Vec3.ZERO);
            puppet.roles().forEach((clip, role) -> {
                // Of two curves for one path, the later wins.
                Map<Curve.Path, Curve> byPath = new EnumMap<>(Curve.Path.class);
                role.curves().forEach(curve -> byPath.put(curve.path(), curve));
                byPath.values().forEach(curve -> channels.add(new Channel(placer, clip, turn.apply(curve))));
            });
        }
        return channels;
    }

    void add(Channel channel, Reframing reframing, int target) {
        ObjectNode animation = channel.placer() == null
                ? scene
                : clips.computeIfAbsent(channel.placer(), any -> new TreeMap<>())
                        .computeIfAbsent(channel.clip(), any -> GlbBuilder.object());
        glb.channel(animation, target, legal.computeIfAbsent(reframing.apply(channel.curve()), Curves::legal));
    }

    /** {@code clipsOf} gives the clips of the model that the node with some id places. */
    void finish(Function<String, List<Clip>> clipsOf) {
        if (scene.has("channels")) {
            glb.add("animations", scene);
        }
        clips.forEach((placer, animations) -> {
            List<Clip> inFile = clipsOf.apply(placer);
            animations.forEach((index, animation) -> {
                String name = requireNonNullElse(inFile.get(index).name(), String.valueOf(index));
                glb.add("animations", animation.put("name", clips.size() == 1 ? name : placer + ": " + name));
            });
        });
    }
}
