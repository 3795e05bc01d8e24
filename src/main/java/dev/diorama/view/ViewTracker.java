package dev.diorama.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.change.ChangeFeed;
import dev.diorama.scene.change.ChangeSet;
import dev.diorama.scene.component.Cell;
import dev.diorama.scene.component.Display;
import dev.diorama.view.camera.Cameras;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.cull.Retest;
import dev.diorama.view.cull.SceneLabels;
import dev.diorama.view.cull.SizeFilter;
import dev.diorama.view.cull.SmallItems;
import dev.diorama.view.cull.TrackedDepths;
import dev.diorama.view.light.SceneLights;
import dev.diorama.view.list.CullStats;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.ExtraItem;
import dev.diorama.view.list.Lighting;
import dev.diorama.view.list.TrackedItems;
import dev.diorama.view.list.ViewLabel;
import dev.diorama.view.tiles.TileChoice;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one client's draw list up to date. While the camera rests it retests only what the scene's change sets name.
 * Otherwise, and where one item decides about another, it makes a full cull and compares. One thread at a time uses it.
 */
public final class ViewTracker {
    /** A retest may take this many steps, and one for each item in view, before a full cull is quicker. */
    private static final int FEWEST_STEPS = 256;

    /** What a list was made for. While all of it stays, the list can be updated from change sets. */
    private record Terms(ViewRequest view, ViewCamera placed, Display display) {}

    private final TileChoice tiles = new TileChoice(true);
    private final Viewer viewer = new Viewer(tiles);
    private final Retest retest = new Retest();
    private final TrackedItems items = new TrackedItems();
    private final TrackedItems casters = new TrackedItems();
    private final SmallItems tooSmall = new SmallItems();

    private final DrawItems culled = new DrawItems();
    private ChangeFeed.Cursor seen = ChangeFeed.Cursor.START;
    private long[] animated = {};
    private @Nullable Terms terms;
    private @Nullable DrawList list;

    /** Whether {@link #list} is that of a full cull, which is yet to be compared. */
    private boolean awaitsComparison;

    /** Whether the last full cull left all that a retest needs. */
    private boolean canRetest;

    private @Nullable TrackedDepths depths;
    private long retests;

    /** See {@link Viewer#showing}. While there is one, every read is a full cull. */
    public void show(@Nullable ExtraItem item) {
        canRetest &= item == null && viewer.extra == null;
        viewer.showing(item);
    }

    /** Reads the scene, which must be locked. If this is refused for want of memory, the tracker is of no more use. */
    public void read(SceneGraph graph, double time, ViewRequest view) {
        Terms now = new Terms(view, Cameras.place(graph, time, view), graph.display());
        boolean rests = now.equals(terms);
        long[] animatedNow = graph.animatedTops().length > mostSteps()
                ? null
                : IntStream.of(graph.animatedTops()).mapToLong(graph::ref).toArray();
        items.startUpdate();
        casters.startUpdate();
        if (!(rests && canRetest && animatedNow != null && update(graph, time, now, animatedNow))) {
            cull(graph, time, now, rests && animatedNow != null);
        }
        terms = now;
        seen = graph.changes().now();
        animated = animatedNow == null ? new long[0] : animatedNow;
    }

    /** The next read makes a full cull, though the scene and the view may be as they were. */
    public void cullAgain() {
        canRetest = false;
    }

    /** Follows {@link #read}, and needs no lock. The result is good until the next read. */
    public DrawList finish() {
        DrawList made = requireNonNull(list);
        if (awaitsComparison) {
            items.replaceAll(made.items());
            made = made.withItems(items.items());
            awaitsComparison = false;
        }
        casters.replaceAll(made.shadowCasters());
        list = made;
        return made;
    }

    public TrackedItems items() {
        return items;
    }

    public TrackedItems casters() {
        return casters;
    }

    /** How many reads have needed no full cull. */
    public long retests() {
        return retests;
    }

    /** See {@link Viewer#awaitedLevels} and {@link TileChoice#nextSteps}. */
    public List<CompletableFuture<?>> awaitedLevels() {
        return tiles.hasModels()
                ? Stream.concat(viewer.awaitedLevels().stream(), tiles.nextSteps().stream())
                        .toList()
                : viewer.awaitedLevels();
    }

    public long heapBytes() {
        return items.heapBytes()
                + casters.heapBytes()
                + tiles.heapBytes()
                + culled.heapBytes()
                + retest.found.heapBytes()
                + 2L * Long.BYTES * (tooSmall.size() + items.items().size());
    }

    private int mostSteps() {
        return FEWEST_STEPS + items.items().size() + tooSmall.size();
    }

    private void cull(SceneGraph graph, double time, Terms now, boolean mayRest) {
        ViewRequest view = now.view();
        SpatialIndex index = graph.at(time);
        tooSmall.clear();
        DrawList full = viewer.drawList(graph, time, view, now.placed(), culled, mayRest ? tooSmall : null);
        canRetest = mayRest
                && !tiles.hasModels()
                && !full.stats().truncated()
                && !requireNonNullElse(
                        view.cullOptions().occlusion(), graph.display().occlusion())
                && !SceneLights.anyHasScope(index)
                && !hasPortals(index, view);
        list = full;
        depths = null;
        awaitsComparison = true;
    }

    /** Its tiles share one budget with those of all others. */
    private static boolean hasTiledModel(SpatialIndex index, DrawItems found) {
        for (int item = 0; item < found.size(); item++) {
            if (found.part(index, item).tiled() != null) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasPortals(SpatialIndex index, ViewRequest view) {
        return view.cullOptions().portals() && index.hasAny(Cell.TYPE);
    }

    /** Returns false if a full cull is needed after all.  */
    private boolean update(SceneGraph graph, double time, Terms now, long[] animatedNow) {
        ViewRequest view = now.view();
        DrawList before = requireNonNull(list);
        SpatialIndex index = graph.at(time);
        ChangeSet changes = graph.changes().since(seen);
        long[] everAnimated = Arrays.equals(animated, animatedNow)
                ? animated
                : LongStream.concat(LongStream.of(animated), LongStream.of(animatedNow))
                        .toArray();
        if (changes.isEverything()
                || hasPortals(index, view)
                || !viewer.awaitedLevels().isEmpty()
                || SceneLights.anyHasScope(index)
                || !retest.run(graph, index, now.placed(), view.clip(), changes, everAnimated, mostSteps())
                || hasTiledModel(index, retest.found)
                || items.items().size() + retest.found.size()
                        > requireNonNullElse(view.maxItems(), Integer.MAX_VALUE)) {
            return false;
        }
        Selection.Filter filter = view.filterIn(graph, index);
        TrackedDepths range = depths != null ? depths : new TrackedDepths(now.placed(), items.items());
        depths = range;
        applyRetest(
                index,
                filter,
                now,
                range,
                changes.editedCount() == 0
                        && everAnimated.length == 0
                        && view.cullOptions().maxErrorPx() == 0);
        retests++;
        int drawn = items.items().size();
        ViewCamera camera = Viewer.focused(range.fitted(drawn), view);
        CullStats.Removed removed = new CullStats.Removed(
                index.itemCount(view.selection().roles()) - drawn - tooSmall.size(), 0, tooSmall.size(), 0, 0);
        CullStats stats = new CullStats(
                retest.tested.size(),
                retest.planeTests(),
                drawn,
                removed,
                viewer.detail.simplified(),
                items.triangles(),
                items.points(),
                CullStats.Tiles.COMPLETE);
        Lighting lighting = SceneLights.of(index, filter, before.display(), camera, items.items())
                .under(before.display());
        List<ViewLabel> labels = retest.touchesLabels()
                ? SceneLabels.of(index, filter, before.display().up(), now.placed(), view)
                : before.labels();
        list = viewer.withShadow(
                new DrawList(
                        graph.revision(),
                        time,
                        camera,
                        before.display(),
                        lighting,
                        view.clip(),
                        items.items(),
                        stats,
                        null,
                        labels),
                graph,
                view);
        return true;
    }

    private void applyRetest(
            SpatialIndex index, Selection.Filter filter, Terms now, TrackedDepths range, boolean onlyMoved) {
        CullOptions cullOptions = now.view().cullOptions();
        DrawItems found = retest.found;
        int inView = found.size();
        found.retain(filter);
        if (tooSmall.size() > 0) {
            retest.tested.forEach(tooSmall::forget);
        }
        SizeFilter.apply(index, now.placed(), cullOptions.minSizePx(), found, tooSmall);
        found.detachFrom(index);
        viewer.detail.continueFrame();
        viewer.detail.apply(now.placed(), cullOptions.maxErrorPx(), found);
        if (onlyMoved) {
            items.offerMoved(found);
        } else {
            items.offer(found);
        }
        for (int change = 0; change < items.changeCount(); change++) {
            range.measure(items.items(), items.item(change), items.is(change, TrackedItems.ADDED));
        }
        IntConsumer gone = item -> range.swapOut(item, items.items().size());
        LongArrayList doubted = found.size() == inView ? retest.inDoubt : retest.tested;
        for (int i = 0; i < doubted.size(); i++) {
            items.removeUnoffered(doubted.getLong(i), gone);
        }
        items.removed().forEach(former -> viewer.detail.forget(DrawItems.keyHash(former.node(), former.partIndex())));
    }
}
