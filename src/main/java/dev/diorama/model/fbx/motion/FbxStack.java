package dev.diorama.model.fbx.motion;

import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxFile;
import dev.diorama.model.fbx.file.FbxObject;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3d;

/** One animation: its layers, lowest first, over a span of time. */
public final class FbxStack {
    /** A property of an object. */
    public record Target(FbxObject object, String property) {}

    private static final int BYTES_PER_TRACK = 200;

    private final FbxObject source;
    private final List<FbxObject> layers;
    private final Effort effort;
    private final Map<Target, List<FbxTrack>> tracks = new LinkedHashMap<>();
    private final double start;
    private final double end;

    private FbxStack(FbxObject source, FbxFile file, Map<FbxObject, FbxCurve> read, Effort effort, Loading loading) {
        this.source = source;
        this.effort = effort;
        layers = source.sources("AnimationLayer");
        layers.stream().filter(layer -> layer.number("Mute", 0) == 0).forEach(layer -> add(layer, file, read, loading));
        List<FbxCurve> curves = curves(tracks.keySet());
        double from = source.number("LocalStart", 0) / file.ticksPerSecond();
        double to = source.number("LocalStop", 0) / file.ticksPerSecond();
        start = from < to
                ? from
                : curves.stream().mapToDouble(FbxCurve::start).min().orElse(0);
        end = from < to ? to : curves.stream().mapToDouble(FbxCurve::end).max().orElse(0);
        if (curves.stream().anyMatch(curve -> curve.extrapolates(start, end))) {
            loading.warn("The animation " + source.quoted()
                    + " has curves that repeat or go on past their keys; they are held there. Bake it on export.");
        }
    }

    /** The file's animations, in its order. */
    public static List<FbxStack> all(FbxFile file, Effort effort, Loading loading) {
        Map<FbxObject, FbxCurve> read = new HashMap<>();
        return file.objects("AnimationStack").stream()
                .map(stack -> new FbxStack(stack, file, read, effort, loading))
                .toList();
    }

    public String name() {
        return source.name();
    }

    public double start() {
        return start;
    }

    public Set<Target> targets() {
        return tracks.keySet();
    }

    public boolean drives(Target target) {
        return tracks.containsKey(target);
    }

    /** Whether its curves change the property as time goes by. */
    public boolean varies(Target target) {
        return !curves(List.of(target)).stream().allMatch(FbxCurve::isConstant);
    }

    /** The start, the end, and the times between them at which these properties have keys, in order. */
    public double[] breaks(Collection<Target> targets) {
        List<Target> withWeights = new ArrayList<>(targets);
        layers.forEach(layer -> withWeights.add(new Target(layer, "Weight")));
        DoubleArrayList times = DoubleArrayList.of(start, end);
        for (FbxCurve curve : curves(withWeights)) {
            if (!curve.isConstant()) {
                curve.breaks(time -> {
                    effort.spend(1);
                    if (time > start && time < end) {
                        times.add(time);
                    }
                });
            }
        }
        times.sort(null);
        int kept = 1;
        for (int i = 1; i < times.size(); i++) {
            if (times.getDouble(i) > times.getDouble(kept - 1)) {
                times.set(kept++, times.getDouble(i));
            }
        }
        times.size(kept);
        return times.toDoubleArray();
    }

    public FbxValues at(double time) {
        return (object, property, absent) -> {
            Vector3d value = object.vector(property, absent);
            List<FbxTrack> driving = tracks.getOrDefault(new Target(object, property), List.of());
            effort.spend(1L + driving.size());
            for (FbxTrack track : driving) {
                value = track.layer().equals(layers.get(0))
                        ? track.at(time, value)
                        : track.over(value, time, weight(track.layer(), time));
            }
            return value;
        };
    }

    private void add(FbxObject layer, FbxFile file, Map<FbxObject, FbxCurve> read, Loading loading) {
        effort.spend(layer.inputs().size());
        for (FbxObject node : layer.sources("AnimationCurveNode")) {
            for (FbxObject.Link link : node.outputs()) {
                effort.spend(1L + node.inputs().size());
                if (!link.property().isEmpty()) {
                    loading.reserve(BYTES_PER_TRACK);
                    tracks.computeIfAbsent(new Target(link.target(), link.property()), any -> new ArrayList<>())
                            .add(new FbxTrack(
                                    layer,
                                    link,
                                    curve -> read.computeIfAbsent(
                                            curve, any -> new FbxCurve(curve, file.ticksPerSecond(), loading))));
                }
            }
        }
    }

    private double weight(FbxObject layer, double time) {
        Vector3d percent = layer.vector("Weight", 100);
        List<FbxTrack> driving = tracks.get(new Target(layer, "Weight"));
        return Math.max(
                0, Math.min(1, (driving == null ? percent : driving.get(0).at(time, percent)).x / 100));
    }

    private List<FbxCurve> curves(Collection<Target> targets) {
        List<FbxCurve> curves = new ArrayList<>();
        for (Target target : targets) {
            tracks.getOrDefault(target, List.of()).forEach(track -> curves.addAll(track.curves()));
        }
        effort.spend((long) targets.size() + curves.size());
        return curves;
    }
}
