package dev.diorama.web.wire.document;

import static dev.diorama.scene.SceneGraph.NONE;
import static dev.diorama.scene.SceneGraph.ROOT;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Account;
import dev.diorama.guard.Memory;
import dev.diorama.json.Names;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components.Placement;
import dev.diorama.scene.component.Display;
import dev.diorama.web.wire.SceneJson;
import dev.diorama.web.wire.control.ControlJson;
import dev.diorama.web.wire.mesh.MeshJson;
import dev.diorama.web.wire.node.NodeJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A whole scene as one document. Its lists are made item by item as they are written. */
public record DocumentJson(
        String format,
        int version,
        long revision,
        Settings settings,
        Iterable<AssetEntry> assets,
        Iterable<MeshJson> meshes,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ControlJson> controls,
        Iterable<NodeJson> nodes) {

    static final String FORMAT = "diorama-scene";
    static final int VERSION = 1;

    private static final int BYTES_PER_NODE = 200;

    record Settings(
            String up,
            Object background,
            String toneMapping,
            double exposure,
            boolean shadows,
            boolean occlusion,
            @Nullable String environment,
            @Nullable String environmentHash,
            @Nullable Double environmentIntensity,
            Vec3 gravity,
            SceneJson.Physics physics,
            SceneJson.Clock clock) {}

    @SuppressWarnings("ArrayRecordComponent") // It is made only to be written.
    record AssetEntry(String id, String hash, @Nullable Boolean tiled, byte @Nullable [] data) {}

    /** A document has the texture's hash beside the material, where a read has it inside. */
    private static NodeJson node(NodeJson.Written written) {
        MaterialOverride material = written.components().material();
        return NodeJson.of(written, null, null)
                .with(
                        "textureHash",
                        material == null || material.texture() == null
                                ? null
                                : material.texture().hash());
    }

    /**
     * Copies what it needs of the graph.
     *
     * @param files gives an asset's file by its hash, or null to leave it out
     * @param isNewest tells whether an asset names a hash now
     */
    public static DocumentJson of(
            SceneGraph graph,
            double time,
            Function<String, byte @Nullable []> files,
            BiPredicate<String, String> isNewest) {
        Memory.reserve((long) graph.nodeCount() * BYTES_PER_NODE, "Writing the document");
        List<NodeJson.Written> nodes = new ArrayList<>(graph.nodeCount());
        for (int node = graph.firstChild(ROOT); node != NONE; node = graph.nextInSubtree(node, ROOT)) {
            nodes.add(NodeJson.Written.of(graph, node));
        }

        Map<String, MeshSource> meshes = new TreeMap<>(graph.meshes());
        Set<Placement> assets = graph.assetsInUse();
        Account file = new Account();
        Memory.current().hold(file);
        Display display = graph.display();
        Display.AssetEnvironment environment = display.environment();
        return new DocumentJson(
                FORMAT,
                VERSION,
                graph.revision(),
                new Settings(
                        Names.of(display.up()),
                        SceneJson.background(display),
                        Names.of(display.toneMapping()),
                        display.exposure(),
                        display.shadows(),
                        display.occlusion(),
                        environment == null ? null : environment.asset(),
                        environment == null ? null : environment.hash(),
                        display.environmentIntensity(),
                        display.gravity(),
                        new SceneJson.Physics(display.physics().running()),
                        SceneJson.Clock.of(graph.clock(), time)),
                () -> each(newestFirst(assets, isNewest), pin -> entry(pin, files, file))
                        .iterator(),
                each(meshes.entrySet(), mesh -> entry(mesh.getKey(), mesh.getValue(), file)),
                ControlJson.allOf(graph),
                each(nodes, DocumentJson::node));
    }

    /** One file is in memory at a time, until the next is asked for. */
    private static AssetEntry entry(Placement pin, Function<String, byte @Nullable []> files, Account held) {
        held.set(0);
        AssetEntry entry = Memory.scratch(() ->
                new AssetEntry(pin.asset(), pin.hash(), pin.isTiled() ? Boolean.TRUE : null, files.apply(pin.hash())));
        held.set(entry.data() == null ? 0 : entry.data().length);
        return entry;
    }

    /** A paged mesh is in memory until the next is asked for. */
    private static MeshJson entry(String id, MeshSource mesh, Account held) {
        held.set(0);
        return Memory.scratch(() -> {
            MeshJson entry = MeshJson.stored(id, mesh.hold(), false);
            held.set(mesh.mesh().isPaged() ? mesh.mesh().arrayBytes() : 0);
            return entry;
        });
    }

    /** A restore gives an id to the first content that comes with it. */
    private static List<Placement> newestFirst(Set<Placement> assets, BiPredicate<String, String> isNewest) {
        Set<Placement> outdated = assets.stream()
                .filter(pin -> !isNewest.test(pin.asset(), pin.hash()))
                .collect(Collectors.toSet());
        return assets.stream()
                .sorted(Comparator.comparing(Placement::asset)
                        .thenComparing(outdated::contains)
                        .thenComparing(Placement::hash))
                .toList();
    }

    private static <T, R> Iterable<R> each(Collection<T> items, Function<T, R> describe) {
        return () -> items.stream().map(describe).iterator();
    }
}
