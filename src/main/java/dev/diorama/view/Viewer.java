package dev.diorama.view;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.guard.paging.Page;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.SpatialIndex;
import dev.diorama.scene.component.Cell;
import dev.diorama.scene.component.Display;
import dev.diorama.view.camera.Cameras;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.cull.Culler;
import dev.diorama.view.cull.DepthRange;
import dev.diorama.view.cull.DetailChoice;
import dev.diorama.view.cull.ItemBudget;
import dev.diorama.view.cull.SceneLabels;
import dev.diorama.view.cull.SizeFilter;
import dev.diorama.view.cull.SmallItems;
import dev.diorama.view.light.SceneLights;
import dev.diorama.view.light.Shadows;
import dev.diorama.view.list.CullStats;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.ExtraItem;
import dev.diorama.view.list.Shadow;
import dev.diorama.view.occlusion.Occlusion;
import dev.diorama.view.occlusion.Portals;
import dev.diorama.view.tiles.TileChoice;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a view of a scene into a draw list. One viewer serves one thread at a time; it only reads the graph. */
public final class Viewer {
    private final Culler culler = new Culler();
    private final Occlusion occlusion = new Occlusion();
    final DetailChoice detail = new DetailChoice();
    private final DetailChoice casterDetail = new DetailChoice();
    private final DrawItems inOneCell = new DrawItems();

    @Nullable
    ExtraItem extra;

    /** Has its lists end with an item that no node has, or with none. */
    public Viewer showing(@Nullable ExtraItem item) {
        extra = item;
        return this;
    }

    /** Null leaves each tiled model in the list as one item. */
    final @Nullable TileChoice tiles;

    public Viewer() {
        this(new TileChoice(false));
    }

    Viewer(@Nullable TileChoice tiles) {
        this.tiles = tiles;
    }

    /** Lists what the view sees, into {@code items}, which the caller may take from a list that it is done with. */
    public DrawList drawList(SceneGraph graph, double time, ViewRequest view, DrawItems items) {
        return drawList(graph, time, view, Cameras.place(graph, time, view), items, null);
    }

    /** Adds the items that are too small to {@code tooSmall}. */
    DrawList drawList(
            SceneGraph graph,
            double time,
            ViewRequest view,
            ViewCamera placed,
            DrawItems items,
            @Nullable SmallItems tooSmall) {
        SpatialIndex index = graph.at(time);
        CullOptions cullOptions = view.cullOptions();
        culler.cull(graph, time, placed, view.clip(), items);
        int visited = culler.visited();
        int planeTests = culler.planeTests();
        Selection.Filter filter = view.filterIn(graph, index);
        items.retain(filter);
        int inFrustum = items.size();
        // A clip plane cuts walls open, so rooms are no longer sealed.
        if (cullOptions.portals() && index.hasAny(Cell.TYPE) && view.clip().isEmpty()) {
            Portals.apply(graph, index, placed, items, more -> {
                culler.cullAround(graph, time, placed, more, inOneCell);
                inOneCell.retain(filter);
                return inOneCell;
            });
        }
        int inCells = items.size();
        SizeFilter.apply(index, placed, cullOptions.minSizePx(), items, tooSmall);
        int largeEnough = items.size();
        if (requireNonNullElse(cullOptions.occlusion(), graph.display().occlusion())) {
            occlusion.apply(index, placed, view.clip(), items);
        }
        int unhidden = items.size();
        items.detachFrom(index);
        CullStats.Tiles ofTiles = tiles == null ? CullStats.Tiles.COMPLETE : tiles.apply(index, placed, view, items);
        if (extra != null) {
            items.add(extra);
        }
        int listed = items.size();
        ViewCamera camera = focused(DepthRange.fit(placed, items), view);
        int budget = requireNonNullElse(view.maxItems(), Integer.MAX_VALUE);
        ItemBudget.apply(items, camera, budget);
        detail.startFrame();
        int simplified = detail.apply(camera, cullOptions.maxErrorPx(), items);
        CullStats.Removed removed = new CullStats.Removed(
                index.itemCount(view.selection().roles()) - inFrustum,
                inFrustum - inCells,
                inCells - largeEnough,
                largeEnough - unhidden,
                listed - items.size());

        Display display =
                view.background() == null ? graph.display() : graph.display().withBackground(view.background());
        DrawList list = new DrawList(
                graph.revision(),
                time,
                camera,
                display,
                SceneLights.of(index, filter, display, camera, items).under(display),
                view.clip(),
                items,
                new CullStats(
                        visited,
                        planeTests,
                        items.size(),
                        removed,
                        simplified,
                        items.triangles(),
                        items.points(),
                        ofTiles));
        return withShadow(list.withLabels(SceneLabels.of(index, filter, display.up(), placed, view)), graph, view);
    }

    DrawList withShadow(DrawList list, SceneGraph graph, ViewRequest view) {
        double time = list.time();
        ViewCamera camera = list.camera();
        SpatialIndex index = graph.at(time);
        CullOptions cullOptions = view.cullOptions();
        casterDetail.startFrame();
        Shadow shadow = Shadows.of(list, requireNonNullElse(view.maxItems(), Integer.MAX_VALUE), change -> {
            DrawItems casters = new DrawItems();
            culler.cullAround(graph, time, camera, change, casters);
            casters.retain(view.filterIn(graph, index));
            SizeFilter.apply(index, camera, cullOptions.minSizePx(), casters);
            casters.detachFrom(index);
            return casters;
        });
        if (shadow != null) {
            casterDetail.apply(camera, cullOptions.maxErrorPx(), shadow.casters());
        }
        return list.withShadow(shadow);
    }

    /** The simpler meshes that the last list would have had, had they been made yet. */
    public List<CompletableFuture<?>> awaitedLevels() {
        return casterDetail.awaited().isEmpty()
                ? detail.awaited()
                : Stream.concat(detail.awaited().stream(), casterDetail.awaited().stream())
                        .toList();
    }

    /** What must be loaded before the last list can have all of its tiles. */
    public List<Page<?>> missingTiles() {
        return tiles == null ? List.of() : tiles.missing();
    }

    /** A camera node has no target of its own. */
    static ViewCamera focused(ViewCamera camera, ViewRequest view) {
        return view.camera() == null
                ? camera
                : camera.withTargetAt(Math.sqrt(Math.max(camera.near(), camera.far() / 100) * camera.far()));
    }
}
