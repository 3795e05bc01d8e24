package dev.diorama.web.wire.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.query.Collisions;
import dev.diorama.query.Distance;
import dev.diorama.query.Hit;
import dev.diorama.query.Nearest;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answers to queries. Each says which revision and scene time it is of. */
public final class QueryJson {
    private record HitJson(
            String node,
            double distance,
            Vec3 point,
            Vec3 normal,
            int triangle,
            @Nullable Integer part) {}

    private record Hits(long revision, double time, List<HitJson> hits) {}

    private record OfOneRay(List<HitJson> hits) {}

    private record Results(long revision, double time, Iterator<OfOneRay> results) {}

    private record Nodes(long revision, double time, List<?> nodes) {}

    private record Pairs(long revision, double time, Iterator<List<String>> pairs) {}

    private record Gap(
            long revision,
            double time,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Double distance,

            @Nullable End a,
            @Nullable End b) {}

    private record Near(String node, double distance, Vec3 point) {}

    private record End(String node, Vec3 point) {}

    private final long revision;
    private final double time;

    public QueryJson(long revision, double time) {
        this.revision = revision;
        this.time = time;
    }

    public Object hits(List<Hit> hits) {
        return new Hits(revision, time, each(hits));
    }

    public Object results(List<List<Hit>> results) {
        return new Results(
                revision,
                time,
                results.stream().map(hits -> new OfOneRay(each(hits))).iterator());
    }

    public Object ids(List<String> nodes) {
        return new Nodes(revision, time, nodes);
    }

    public Object nearest(List<Nearest> nodes) {
        return new Nodes(
                revision,
                time,
                nodes.stream()
                        .map(near -> new Near(near.node(), near.distance(), near.point()))
                        .toList());
    }

    public Object pairs(List<Collisions.Pair> pairs) {
        return new Pairs(
                revision,
                time,
                pairs.stream().map(pair -> List.of(pair.a(), pair.b())).iterator());
    }

    public Object distance(Optional<Distance> found) {
        return found.map(gap -> new Gap(revision, time, gap.distance(), end(gap.a()), end(gap.b())))
                .orElse(new Gap(revision, time, null, null, null));
    }

    private static End end(Distance.End end) {
        return new End(end.node(), end.point());
    }

    private static List<HitJson> each(List<Hit> hits) {
        return hits.stream()
                .map(hit -> new HitJson(
                        hit.node(),
                        hit.distance(),
                        hit.point(),
                        hit.normal(),
                        hit.triangle(),
                        hit.part() == 0 ? null : hit.part()))
                .toList();
    }
}
