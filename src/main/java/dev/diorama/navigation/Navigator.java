package dev.diorama.navigation;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.navigation.search.NavMesh;
import dev.diorama.navigation.search.Path;
import dev.diorama.navigation.search.Tiles;
import dev.diorama.navigation.search.Triangulation;
import dev.diorama.navigation.tile.Agent;
import dev.diorama.navigation.tile.Grid;
import dev.diorama.navigation.tile.Tile;
import dev.diorama.navigation.tile.TileRange;
import dev.diorama.query.QueryLimits;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SpatialIndex;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers for paths and walkable surfaces in any scene. It does nothing until asked, and any thread may ask. */
public final class Navigator {
    /** The first copy reaches this many tiles beyond the ends, and half the way between them. */
    private static final int FIRST_MARGIN = 8;

    private static final int WIDENING = 4;
    private static final int BYTES_PER_POINT = 128;
    private static final int BYTES_PER_TILE = 80;

    /** Runs a reader on a scene, under its lock, with the scene time. */
    public interface Reading {
        <T> T read(BiFunction<SceneGraph, Double, T> reader);
    }

    /** A result, with the revision and scene time that it is of. */
    public record Answer<T>(long revision, double time, UpAxis up, T value) {}

    /** What one read copies for some trips: {@code ends} has two points for each. */
    private record Survey(ObstacleSnapshot snapshot, List<Vec3> ends) {}

    private record Spot(long x, long z) {}

    /** A search has come to a tile beyond what was copied. */
    private static final class Outgrown extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Outgrown() {
            super(null, null, false, false);
        }
    }

    private final TileCache cache = new TileCache();
    private final QueryLimits limits;

    public Navigator(QueryLimits limits) {
        this.limits = limits;
    }

    /** How many tiles have been built, and not found ready. */
    public long tilesBuilt() {
        return cache.built();
    }

    /**
     * Copies only the obstacles near the trips. If a search leaves those, all begins again with a wider copy, and finds its
     * tiles ready. {@code exclude} holds for all the trips.
     */
    public Answer<List<Path>> paths(Reading scene, List<Trip> trips, Set<String> exclude) {
        Deadline deadline = limits.start();
        for (double widening = 1; ; widening *= WIDENING) {
            double widened = widening;
            Answer<List<Path>> answer = Memory.scratch(() ->
                    search(scene.read((graph, time) -> survey(graph, time, trips, exclude, widened)), trips, deadline));
            if (answer != null) {
                answer.value().forEach(Navigator::reserve);
                return answer;
            }
        }
    }

    private Survey survey(SceneGraph graph, double time, List<Trip> trips, Set<String> exclude, double widening) {
        UpAxis up = graph.display().up();
        SpatialIndex index = graph.at(time);
        Int2ObjectMap<Optional<Aabb>> bounds = index.boundsOfEach(trips.stream()
                .flatMap(trip -> Stream.of(trip.from(), trip.to()))
                .flatMapToInt(
                        end -> end instanceof Trip.AtNode node ? IntStream.of(find(graph, node)) : IntStream.empty())
                .distinct()
                .toArray());
        List<Vec3> ends = new ArrayList<>();
        Set<String> named = new HashSet<>();
        double[] region = Boxes.newEmpty();
        for (Trip trip : trips) {
            Grid grid = new Grid(trip.agent(), up);
            for (Trip.End end : List.of(trip.from(), trip.to())) {
                Vec3 point = end instanceof Trip.AtNode node
                        ? footOf(index, find(graph, node), bounds, up)
                        : ((Trip.AtPoint) end).point();
                ends.add(withinReach(point, grid, end));
            }
            Vec3 from = ends.get(ends.size() - 2);
            Vec3 to = ends.get(ends.size() - 1);
            double margin = widening
                    * (FIRST_MARGIN * Grid.TILE * grid.cell + from.toJoml().distance(to.toJoml()) / 2);
            Aabb near = new Aabb(from, from).union(new Aabb(to, to)).grown(margin);
            Boxes.include(region, 0, ObstacleSnapshot.column(near, up), 0);
            named.addAll(trip.leftOut());
        }
        return new Survey(new ObstacleSnapshot(graph, time, region, List.copyOf(exclude), named, limits), ends);
    }

    private static int find(SceneGraph graph, Trip.AtNode end) {
        int node = graph.find(end.id());
        if (node == SceneGraph.NONE) {
            throw Refusal.missing("There is no node " + Refusal.quote(end.id()) + ".")
                    .at(end.pointer());
        }
        return node;
    }

    private static Vec3 footOf(SpatialIndex index, int node, Int2ObjectMap<Optional<Aabb>> known, UpAxis up) {
        Aabb bounds = known.get(node).orElse(null);
        if (bounds == null) {
            // Collision geometry has no bounds, but it has a box.
            double[] box = new double[Boxes.STRIDE];
            index.subtreeBox(node, box, 0);
            bounds = Boxes.toAabb(box, 0);
        }
        if (bounds == null) {
            return index.worldPosition(node);
        }
        int upward = up == UpAxis.Y ? 1 : 2;
        return Vec3.of(bounds.center()
                .toJoml()
                .setComponent(upward, bounds.min().toJoml().get(upward)));
    }

    private static Vec3 withinReach(Vec3 point, Grid grid, Trip.End end) {
        Vec3 inGrid = grid.fromWorld(point);
        if (Stream.of(inGrid.x(), inGrid.y(), inGrid.z()).anyMatch(number -> Math.abs(number) >= Grid.REACH)) {
            throw Refusal.invalid("The end of the path is too far from the origin for an agent of this size.")
                    .at(end.pointer());
        }
        return point;
    }

    /** Null if the survey was too narrow. */
    private @Nullable Answer<List<Path>> search(Survey survey, List<Trip> trips, Deadline deadline) {
        ObstacleSnapshot snapshot = survey.snapshot();
        Map<Agent, ObstacleIndex> indices = new HashMap<>();
        List<Path> paths = new ArrayList<>();
        try {
            for (int i = 0; i < trips.size(); i++) {
                Trip trip = trips.get(i);
                ObstacleIndex index = indices.computeIfAbsent(
                        trip.agent(), agent -> new ObstacleIndex(snapshot, new Grid(agent, snapshot.up), deadline));
                Vec3 from = survey.ends().get(2 * i);
                Vec3 to = survey.ends().get(2 * i + 1);
                paths.add(Memory.scratch(() -> Path.between(mesh(index, trip.leftOut(), deadline), from, to)));
                reserve(paths.get(i));
            }
        } catch (Outgrown narrow) {
            return null;
        }
        return new Answer<>(snapshot.revision, snapshot.time, snapshot.up, paths);
    }

    private static void reserve(Path path) {
        Memory.reserve((1L + path.points().size()) * BYTES_PER_POINT, "Holding the paths");
    }

    /** All the ground on which an agent can stand, as triangles in the world. */
    public Answer<Mesh> surface(Reading scene, Agent agent, List<String> exclude) {
        Deadline deadline = limits.start();
        double[] everywhere = {
            -Double.MAX_VALUE,
            -Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.MAX_VALUE,
            Double.MAX_VALUE,
            Double.MAX_VALUE
        };
        ObstacleSnapshot snapshot =
                scene.read((graph, time) -> new ObstacleSnapshot(graph, time, everywhere, exclude, Set.of(), limits));
        ObstacleIndex index = new ObstacleIndex(snapshot, new Grid(agent, snapshot.up), deadline);
        Triangulation triangulation = new Triangulation(mesh(index, Set.of(), deadline));
        tilesOf(index, deadline).forEach(tile -> triangulation.addTile(tile.x(), tile.z()));
        return new Answer<>(snapshot.revision, snapshot.time, snapshot.up, triangulation.finish());
    }

    /** In an order that makes equal surfaces equal meshes. */
    private Set<Spot> tilesOf(ObstacleIndex index, Deadline deadline) {
        Set<Spot> tiles = new TreeSet<>(Comparator.comparingLong(Spot::z).thenComparingLong(Spot::x));
        for (ObstacleSnapshot.Entry entry : index.snapshot.entries) {

            TileRange range = index.grid.tilesNear(entry.obstacle().box());
            checkTiles(Math.max(range.count(), tiles.size()), index.grid);
            range.forEach((x, z) -> {
                deadline.step();
                if (tiles.add(new Spot(x, z))) {
                    Memory.reserve(BYTES_PER_TILE, "Listing the tiles of the walkable surface");
                }
            });
        }
        checkTiles(tiles.size(), index.grid);
        return tiles;
    }

    private void checkTiles(double count, Grid grid) {
        if (count > limits.results()) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "The walkable surface has more than the limit of %,d tiles, of %.3g m a side. The setting is"
                            + " diorama.limits.results. Paths need only the tiles that they come near.",
                    limits.results(),
                    Grid.TILE * grid.cell));
        }
    }

    private NavMesh mesh(ObstacleIndex index, Set<String> leftOut, Deadline deadline) {
        Tiles tiles = new Tiles() {
            @Override
            public TileRange range() {
                return index.range();
            }

            @Override
            public Tile at(long x, long z) {
                if (!index.snapshot.covers(index.grid.column(x, z))) {
                    throw new Outgrown();
                }
                return cache.tile(index.grid, x, z, index.near(x, z, leftOut, deadline), deadline);
            }
        };
        return new NavMesh(index.grid, tiles, deadline);
    }
}
