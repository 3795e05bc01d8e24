package dev.diorama.model.gltf;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Curve;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.gltf.data.GltfAccessors;
import dev.diorama.model.gltf.data.GltfValue;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a glTF's animations, with the channels that drive nodes of its scene. */
final class GltfAnimations {
    private record CurveKey(long input, long output, Curve.Path path, Curve.Interpolation interpolation) {}

    private final GltfAccessors accessors;
    private final Loading loading;
    private final Int2ObjectMap<Model.Node> nodes = new Int2ObjectOpenHashMap<>();
    private final Map<Integer, List<Model.Node>> instances;
    private final Map<Long, double[]> times = new HashMap<>();
    private final Map<CurveKey, Curve> curves = new HashMap<>();

    private GltfAnimations(GltfValue gltf, List<Model.Node> shown, GltfAccessors accessors, Loading loading) {
        this.accessors = accessors;
        this.loading = loading;
        shown.forEach(node -> nodes.put(node.index(), node));
        int inFile = gltf.get("nodes").items().size();
        instances = shown.stream()
                .filter(node -> node.index() >= inFile)
                .collect(Collectors.groupingBy(Model.Node::parent));
    }

    static List<Clip> read(GltfValue gltf, List<Model.Node> shown, GltfAccessors accessors, Loading loading) {
        List<GltfValue> animations = gltf.get("animations").items();
        return animations.isEmpty()
                ? List.of()
                : animations.stream()
                        .map(new GltfAnimations(gltf, shown, accessors, loading)::clip)
                        .toList();
    }

    private Clip clip(GltfValue animation) {
        List<GltfValue> samplers = animation.get("samplers").items();
        double duration = 0;
        for (GltfValue sampler : samplers) {
            double[] keys = times(sampler.get("input"));
            duration = Math.max(duration, keys.length == 0 ? 0 : keys[keys.length - 1]);
        }
        List<Clip.Channel> channels = new ArrayList<>();
        for (GltfValue channel : animation.get("channels").items()) {
            long sampler = channel.get("sampler").whole();
            if (sampler >= samplers.size()) {
                throw channel.get("sampler")
                        .invalid("is " + sampler + ", but the animation has " + samplers.size() + " samplers");
            }
            addChannels(channel.get("target"), samplers.get((int) sampler), channels);
        }
        return new Clip(animation.index(), animation.name(), duration, List.copyOf(channels));
    }

    private void addChannels(GltfValue target, GltfValue sampler, List<Clip.Channel> channels) {
        Curve.Path path = path(target.get("path").text());
        if (path == null || !target.get("node").isPresent()) {
            loading.warn("Animation channels that drive anything but a node's pose or morph weights are ignored.");
            return;
        }
        Model.Node node = nodes.get(target.get("node").resolve("nodes").index());
        if (node == null || times(sampler.get("input")).length == 0) {
            return;
        }
        CurveKey key = new CurveKey(
                sampler.get("input").whole(),
                sampler.get("output").whole(),
                path,
                interpolation(sampler.get("interpolation")));
        Curve curve = curves.computeIfAbsent(key, any -> curve(sampler, key));
        if (path != Curve.Path.WEIGHTS) {
            channels.add(new Clip.Channel(node.index(), curve));
            return;
        }
        List<Model.Node> morphed = instances.getOrDefault(node.index(), List.of(node));
        if (morphed.get(0).weights().size() != curve.width()) {
            loading.warn(sampler.path() + " does not have one weight for each morph target, and is ignored.");
            return;
        }
        loading.reserve(32L * morphed.size());
        morphed.forEach(each -> channels.add(new Clip.Channel(each.index(), curve)));
    }

    private Curve curve(GltfValue sampler, CurveKey key) {
        double[] keys = times(sampler.get("input"));
        int rows = key.interpolation() == Curve.Interpolation.HERMITE ? 3 : 1;
        GltfValue output = sampler.get("output");
        String type = switch (key.path()) {
            case POSITION, SCALE -> "VEC3";
            case ROTATION -> "VEC4";
            case WEIGHTS, JOINT -> "SCALAR";
        };
        int count = accessors.get(output, type).count();
        long needed = (long) keys.length * rows;
        if (key.path() == Curve.Path.WEIGHTS ? count == 0 || count % needed != 0 : count != needed) {
            throw sampler.invalid("has " + count + " values for " + keys.length + " times");
        }
        return new Curve(key.path(), key.interpolation(), keys, accessors.numbers(output, type));
    }

    private double[] times(GltfValue input) {
        return times.computeIfAbsent(input.whole(), index -> {
            double[] keys = accessors.numbers(input, "SCALAR");
            for (int i = 1; i < keys.length; i++) {
                if (keys[i] < keys[i - 1]) {
                    loading.warn(input.path() + " has times that run backwards; those are held at the time before.");
                    keys[i] = keys[i - 1];
                }
            }
            return keys;
        });
    }

    private static Curve.@Nullable Path path(String name) {
        return switch (name) {
            case "translation" -> Curve.Path.POSITION;
            case "rotation" -> Curve.Path.ROTATION;
            case "scale" -> Curve.Path.SCALE;
            case "weights" -> Curve.Path.WEIGHTS;
            default -> null;
        };
    }

    private static Curve.Interpolation interpolation(GltfValue name) {
        return switch (name.isPresent() ? name.text() : "LINEAR") {
            case "LINEAR" -> Curve.Interpolation.LINEAR;
            case "STEP" -> Curve.Interpolation.STEP;
            case "CUBICSPLINE" -> Curve.Interpolation.HERMITE;
            default -> throw name.invalid("is " + Refusal.quote(name.text()) + ", not LINEAR, STEP or CUBICSPLINE");
        };
    }
}
