package dev.diorama.store.format;

import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the list of scenes tells of one. It is stored too, so that listing scenes does not load them. */
public record SceneSummary(
        long revision, int nodeCount, @Nullable Aabb bounds, Display display, SceneClock clock) {
    public static SceneSummary of(SceneGraph graph) {
        return new SceneSummary(
                graph.revision(),
                graph.nodeCount(),
                graph.at(graph.clock().time()).bounds(SceneGraph.ROOT),
                graph.display(),
                graph.clock().spanning(graph.shownSpan()));
    }

    public byte[] encode() {
        RecordWriter out =
                new RecordWriter().count(Encoder.FORMAT_VERSION).count(revision).count(nodeCount);
        Values.optional(bounds, out, box -> Values.write(box, out));
        Values.write(display, out);
        Values.write(clock, out);
        Values.write(clock.span(), out);
        Values.write(display.physics(), out);
        return out.finish().get(0);
    }

    /** Null if it is damaged, or in a later version's form: a summary can always be made again. */
    public static @Nullable SceneSummary decode(byte[] stored) {
        try {
            return read(new RecordReader(List.of(stored).iterator()));
        } catch (RuntimeException damaged) {
            return null;
        }
    }

    private static @Nullable SceneSummary read(RecordReader in) {
        if (in.count() > Encoder.FORMAT_VERSION) {
            return null;
        }
        long revision = in.longCount();
        int nodeCount = in.count();
        Aabb bounds = Values.optional(in, () -> Values.box(in));
        Display display = Values.display(in, null);
        SceneClock clock = Values.clock(in).spanning(in.hasMore() ? Values.span(in) : SceneClock.Span.OPEN);
        return new SceneSummary(
                revision, nodeCount, bounds, in.hasMore() ? display.withPhysics(Values.physics(in)) : display, clock);
    }
}
