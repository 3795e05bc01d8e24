package dev.diorama.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.animation.Controller;
import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Plane;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Label;
import dev.diorama.scene.component.Lod;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.component.Spatial;
import dev.diorama.scene.component.Switch;
import dev.diorama.view.TestScene;
import dev.diorama.view.ViewTracker;
import dev.diorama.view.Viewer;
import dev.diorama.view.camera.CullOptions;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.TrackedItems;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever happens to a scene, the list that a viewer is led to by its frames is that of a full cull. */
class ViewTrackerPropertyTest {
    private static final int VIEWERS = 5;
    private static final double SPREAD = 40;

    private record Item(Part part, Matrix4d world, BitSet lights) {}

    /** Holds only what the changes of each update have told it. */
    private static final class Client {
        final ViewTracker tracker = new ViewTracker();
        final Map<String, Item> items = new HashMap<>();
        final Map<String, Item> casters = new HashMap<>();
        final Map<String, Integer> handles = new HashMap<>();
        ViewRequest view;
        int pace;
    }

    private RandomEdits edits;
    private RandomValues values;
    private Random random;
    private SceneGraph graph;

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        // name, nodes, hubs, odd one in, whether nodes get every kind of component
        "plain,    600, 12, 40, false",
        "wide,     900, 2,  60, false",
        "deep,     300, 0, 200, false",
        "animated, 500, 12, 40, true"
    })
    void everyViewerHoldsTheFullCull(String name, int nodes, int hubs, int oddOneIn, boolean everyKind) {
        long retests = 0;
        int renumberings = 0;
        int drawn = 0;
        for (int seed = 0; seed < 6 * Integer.getInteger("seeds", 1); seed++) {
            edits = new RandomEdits(
                    new RandomEdits.Layout(nodes, hubs, hubs == 0 ? 2 : SPREAD, oddOneIn),
                    seed * 0x9E3779B97F4A7C15L,
                    Cubes.tuning(seed));
            values = edits.values;
            graph = edits.graph;
            random = new Random(seed);
            graph.writer().setDisplay(withShadows(graph.display(), seed % 3 == 1));
            edits.commit();
            List<Client> clients = Stream.generate(Client::new).limit(VIEWERS).toList();
            for (int step = 0; step < 120; step++) {
                write(everyKind);
                for (Client client : clients) {
                    try {
                        drawn += frame(client, step / 10.0);
                    } catch (AssertionError | RuntimeException failure) {
                        throw new AssertionError(
                                name + ", seed " + seed + ", step " + step + ", viewer " + clients.indexOf(client),
                                failure);
                    }
                }
            }
            retests += clients.stream()
                    .mapToLong(client -> client.tracker.retests())
                    .sum();
            renumberings += graph.numbering();
        }
        assertThat(retests).as("frames that needed no full cull").isGreaterThan(200);
        assertThat(renumberings).isGreaterThan(3);
        assertThat(drawn).isGreaterThan(10_000);
    }

    @Test
    void aViewerAtRestLooksOnlyAtWhatHasChangedInItsView() {
        graph = new SceneGraph(Instant.EPOCH);
        for (int i = 0; i < 10_000; i++) {
            graph.writer().create("n" + i, SceneGraph.ROOT, TestScene.at(i % 100 * 2, i / 100 * 2, 0), Cubes.UNIT);
        }
        graph.writer().commit(1);
        ViewRequest view = TestScene.from(new Vec3(0, 0, 100), Vec3.ZERO, Camera.Perspective.DEFAULT, 100, 100);
        ViewTracker tracker = new ViewTracker();
        for (int i = 0; i < 2; i++) {
            tracker.read(graph, 0, view);
            tracker.finish();
        }

        graph.writer().setPose(graph.find("n0"), TestScene.at(1, 0, 0));
        graph.writer().commit(2);
        graph.writer().setPose(graph.find("n9999"), TestScene.at(190, 190, 1));
        graph.writer().commit(3);
        tracker.read(graph, 0, view);
        DrawList list = tracker.finish();

        assertThat(list.items().size()).isGreaterThan(300);
        assertThat(list.stats().visited()).isOne();
        assertThat(tracker.items().changeCount()).isOne();
        assertThat(list.items().node(tracker.items().item(0))).isEqualTo("n0");
    }

    @Test
    void aReferenceOutlivesRenumberingAndNoticesDeletion() {
        graph = new SceneGraph(Instant.EPOCH, Cubes.tuning(0));
        int[] slots = IntStream.range(0, 100)
                .map(i -> graph.writer().create("n" + i, SceneGraph.ROOT, TestScene.at(i * 37 % 100, 0, 0), Cubes.UNIT))
                .toArray();
        long[] refs = IntStream.of(slots).mapToLong(graph::ref).toArray();
        graph.writer().commit(1);
        assertThat(LongStream.of(refs).mapToInt(graph::resolve).toArray())
                .isNotEqualTo(slots)
                .isEqualTo(IntStream.range(0, 100).map(i -> graph.find("n" + i)).toArray());

        int slot = graph.find("n7");
        graph.writer().remove(slot);
        graph.writer().commit(2);
        assertThat(graph.writer().create("n7", SceneGraph.ROOT, Pose.IDENTITY, Cubes.UNIT))
                .isEqualTo(slot);
        assertThat(graph.resolve(refs[7])).isEqualTo(SceneGraph.NONE);
    }

    private static Display withShadows(Display d, boolean shadows) {
        return new Display(
                d.up(),
                d.background(),
                d.toneMapping(),
                d.exposure(),
                shadows,
                d.environment(),
                d.environmentIntensity(),
                d.occlusion());
    }

    private void write(boolean everyKind) {
        if (everyKind) {
            // The plain model of the edits knows nothing of these, so they only pose and restyle.
            for (int i = random.nextInt(4); i > 0; i--) {
                restyleOrMove();
            }
        }
        if (!everyKind || values.oneIn(6)) {
            edits.editOnce();
        }
        if (values.oneIn(10)) {
            edits.rollback();
        } else if (!edits.plain.overflows()) {
            edits.commit();
        } else {
            edits.rollback();
        }
    }

    private void restyleOrMove() {
        int node = 1 + random.nextInt(graph.handleLimit() - 1);
        if (!graph.exists(node)) {
            return;
        }
        if (values.oneIn(2)) {
            graph.writer()
                    .setPose(
                            node,
                            TestScene.at(random.nextDouble(-SPREAD, SPREAD), 0, random.nextDouble(-SPREAD, SPREAD)));
            return;
        }
        Components.Builder own = graph.components(node).toBuilder();
        own.set(
                Controllers.TYPE,
                values.oneIn(6)
                        ? List.of(new Controller(new Controller.Spin(new Vec3(0, 1, 0), 200), 1, 0))
                        : List.of());
        own.set(Spatial.VOLUME, values.oneIn(4) ? values.oneOf(List.of(Volume.Kind.values())) : null);
        own.set(Lod.TYPE, values.oneIn(40) ? new Lod(List.of(SPREAD, 2 * SPREAD)) : null);
        own.set(Billboard.TYPE, values.oneIn(40) ? new Billboard(Billboard.Mode.EYE, null) : null);
        own.set(Switch.TYPE, values.oneIn(20) ? new Switch(null) : null);
        own.set(
                Label.TYPE,
                values.oneIn(3)
                        ? new Label(
                                "Label",
                                Label.DEFAULT_COLOR,
                                values.oneOf(List.of(
                                        Label.Anchor.ORIGIN,
                                        Label.Anchor.ORIGIN,
                                        Label.Anchor.CENTER,
                                        Label.Anchor.TOP)))
                        : null);
        if (values.oneIn(4)) {
            own.set(Role.TYPE, values.oneOf(List.of(Role.SOLID, Role.VISUAL, Role.COLLISION, Role.HELPER)));
        }
        graph.writer().setComponents(node, own.build());
    }

    private int frame(Client client, double time) {
        if (client.view == null || values.oneIn(30)) {
            client.view = anyView();
            client.pace = values.oneOf(List.of(1, 1, 2, 6));
        }
        // A slow client acknowledges, and so gets a frame, only now and then.
        if (!values.oneIn(client.pace)) {
            return 0;
        }
        client.tracker.read(graph, time, client.view);
        DrawList list = client.tracker.finish();
        follow(client.tracker.items(), client.items, client.handles);
        follow(client.tracker.casters(), client.casters, null);

        DrawList full = new Viewer().drawList(graph, time, client.view, new DrawItems());
        assertThat(differing(client.items, all(full.items()))).isEmpty();
        assertThat(differing(client.items, all(list.items()))).isEmpty();
        assertThat(differing(client.casters, all(full.shadowCasters()))).isEmpty();
        List<Function<DrawList, Object>> fields = List.of(
                DrawList::revision,
                DrawList::camera,
                DrawList::lighting,
                DrawList::labels,
                DrawList::display,
                made -> made.stats().removed(),
                made -> made.stats().drawn(),
                made -> made.stats().triangles(),
                DrawList::shadowMaps);
        fields.forEach(field -> assertThat(field.apply(list)).isEqualTo(field.apply(full)));
        return full.items().size();
    }

    private ViewRequest anyView() {
        ViewRequest v = values.view(Vec3.ZERO, SPREAD);
        List<Plane> clip = values.oneIn(4) ? List.of(new Plane(new Vec3(0, 1, 0), -3)) : List.of();
        return new ViewRequest(
                null,
                v.eye(),
                v.target(),
                v.up(),
                v.lens(),
                null,
                v.near(),
                v.far(),
                v.width(),
                v.height(),
                null,
                values.oneIn(4) ? random.nextInt(300) : null,
                clip,
                new CullOptions(values.oneIn(10), true, values.oneIn(3) ? 15 : 0, 0),
                Selection.SHOWN.withRoles(values.oneOf(List.of(Role.SHOWN, Role.SHOWN, Role.ALL, Role.SENSED))));
    }

    private void follow(TrackedItems changes, Map<String, Item> held, Map<String, Integer> handles) {
        DrawItems items = changes.items();
        for (TrackedItems.Former gone : changes.removed()) {
            assertThat(held.remove(gone.key()).part()).isEqualTo(gone.part());
            if (handles != null) {
                assertThat(handles.remove(gone.key())).isEqualTo(gone.handle());
            }
        }
        for (int change = 0; change < changes.changeCount(); change++) {
            int item = changes.item(change);
            Item before = held.put(items.key(item), itemOf(items, item));
            assertThat(before == null).isEqualTo(changes.is(change, TrackedItems.ADDED));
            assertThat(before).as("an item that is sent has changed").isNotEqualTo(itemOf(items, item));
            if (handles != null) {
                if (before == null) {
                    changes.setHandle(item, random.nextInt());
                }
                assertThat(handles.computeIfAbsent(items.key(item), key -> changes.handle(item)))
                        .isEqualTo(changes.handle(item));
            }
        }
    }

    private static Map<String, Item> all(DrawItems items) {
        return IntStream.range(0, items.size())
                .boxed()
                .collect(Collectors.toMap(items::key, item -> itemOf(items, item)));
    }

    private static Item itemOf(DrawItems items, int item) {
        double[] world = items.world(item, new Matrix4d()).get(new double[16]);
        // Adding 0 makes −0 equal to 0.
        return new Item(
                items.part(item),
                new Matrix4d()
                        .set(DoubleStream.of(world).map(entry -> entry + 0.0).toArray()),
                items.lights(item));
    }

    private static List<String> differing(Map<String, Item> held, Map<String, Item> wanted) {
        return Stream.concat(held.keySet().stream(), wanted.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(held.get(key), wanted.get(key)))
                .map(key -> key
                        + (!held.containsKey(key)
                                ? " is missing"
                                : wanted.containsKey(key) ? " is stale" : " is left over"))
                .toList();
    }
}
