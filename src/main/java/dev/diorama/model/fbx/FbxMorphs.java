package dev.diorama.model.fbx;

import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.motion.FbxStack;
import dev.diorama.model.fbx.motion.FbxValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A geometry's blend shapes. A channel may pass through in-between shapes; each shape is one morph target. */
final class FbxMorphs {
    static final String PERCENT = "DeformPercent";

    /** @param mask for each point that the shape lists, the percentage of its offset that counts; empty for all of it */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Shape(FbxObject source, double[] mask) {}

    /** At {@code percent} the channel shows this target alone, or with -1 the mesh as it is. */
    private record Stop(double percent, int target) {}

    private record Channel(FbxObject source, List<Stop> stops) {}

    private final boolean blender;
    private final List<Shape> shapes = new ArrayList<>();
    private final List<Channel> channels = new ArrayList<>();

    FbxMorphs(FbxObject geometry, boolean blender, Loading loading) {
        this.blender = blender;
        for (FbxObject deformer : geometry.sources("Deformer", "BlendShape")) {
            for (FbxObject channel : deformer.sources("Deformer", "BlendShapeChannel")) {
                loading.reserve(100L * (1 + channel.inputs().size()));
                add(channel, channel.sources("Geometry", "Shape"));
            }
        }
    }

    List<Shape> shapes() {
        return shapes;
    }

    List<FbxStack.Target> inputs() {
        return channels.stream()
                .map(channel -> new FbxStack.Target(channel.source(), PERCENT))
                .toList();
    }

    /** One for each shape. Beyond its last stop a channel goes on as it came. */
    double[] weights(FbxValues values) {
        double[] weights = new double[shapes.size()];
        for (Channel channel : channels) {
            FbxObject source = channel.source();
            double percent = values.vector(source, PERCENT, Double.NaN).x;
            percent = Double.isNaN(percent) || (values.equals(FbxValues.REST) && !source.has(PERCENT))
                    ? source.get(PERCENT).number(0, 0)
                    : percent;
            List<Stop> stops = channel.stops();
            int next = 1;
            while (next < stops.size() - 1 && stops.get(next).percent() < percent) {
                next++;
            }
            Stop from = stops.get(next - 1);
            Stop to = stops.get(next);
            double share = (percent - from.percent()) / (to.percent() - from.percent());
            if (Double.isFinite(share)) {
                set(weights, from, 1 - share);
                set(weights, to, share);
            }
        }
        return weights;
    }

    private void add(FbxObject channel, List<FbxObject> own) {
        if (own.isEmpty()) {
            return;
        }
        double[] given = channel.get("FullWeights").numbers();
        // Blender has no in-between shapes, and writes the weights of a shape's vertex group there.
        double[] full =
                !blender && given.length == own.size() && Arrays.stream(given).allMatch(percent -> percent != 0)
                        ? given
                        : IntStream.rangeClosed(1, own.size())
                                .mapToDouble(i -> 100.0 * i / own.size())
                                .toArray();
        List<Stop> stops = new ArrayList<>(List.of(new Stop(0, -1)));
        for (int i = 0; i < own.size(); i++) {
            stops.add(new Stop(full[i], shapes.size()));
            shapes.add(new Shape(own.get(i), blender ? given : new double[0]));
        }
        stops.sort(Comparator.comparingDouble(Stop::percent));
        channels.add(new Channel(channel, stops));
    }

    private static void set(double[] weights, Stop stop, double weight) {
        if (stop.target() >= 0) {
            weights[stop.target()] = weight;
        }
    }
}
