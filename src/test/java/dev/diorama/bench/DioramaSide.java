package dev.diorama.bench;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.query.Hit;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Rays;
import dev.diorama.query.SceneCaster;
import dev.diorama.query.Scope;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.view.camera.Cameras;
import dev.diorama.view.camera.ViewCamera;
import dev.diorama.view.camera.ViewRequest;
import dev.diorama.view.cull.Culler;
import dev.diorama.view.list.DrawItems;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/** The calls that the service makes for a write of poses, undo journal included, and for culling a view. */
final class DioramaSide implements Side {
    final SceneGraph graph = new SceneGraph(Instant.EPOCH);
    private final Culler culler = new Culler();
    private final DrawItems items = new DrawItems();
    private final ViewCamera[] cameras = new ViewCamera[TURNS];
    private List<Moves> loop;
    private List<int[]> handles;
    private int numbering;
    private SceneCaster caster;

    DioramaSide(Layout layout) {
        for (Layout.Node node : layout.nodes()) {
            graph.writer()
                    .create(
                            Integer.toString(graph.nodeCount()),
                            node.parent() == Layout.TOP ? SceneGraph.ROOT : handle(node.parent()),
                            new Pose.Trs(node.position(), Quat.IDENTITY, Vec3.ONE),
                            node.hasCube() ? Cubes.UNIT : Components.NONE);
        }
        graph.writer().commit(1);
        Camera.Lens lens = new Camera.Perspective(FOV_Y_DEG);
        for (int turn = 0; turn < TURNS; turn++) {
            ViewRequest view = new ViewRequest(
                    null,
                    EYE,
                    Side.target(turn),
                    null,
                    lens,
                    null,
                    (double) NEAR,
                    layout.far(),
                    WIDTH,
                    HEIGHT,
                    null,
                    null);
            cameras[turn] = Cameras.place(graph, 0, view);
        }
    }

    /** The layout as it is once every leaf has jumped to its place from that of another, a hundredth of them a commit. */
    static DioramaSide teleported(Layout layout) {
        List<Layout.Node> nodes = layout.nodes();
        int[] leaves = IntStream.range(0, nodes.size())
                .filter(i -> nodes.get(i).role() == Layout.Role.LEAF)
                .toArray();
        IntArrays.shuffle(leaves, new Random(3));
        List<Layout.Node> before = new ArrayList<>(nodes);
        for (int i = 0; i < leaves.length; i++) {
            Vec3 elsewhere = nodes.get(leaves[(i + 1) % leaves.length]).position();
            before.set(leaves[i], new Layout.Node(nodes.get(leaves[i]).parent(), elsewhere, Layout.Role.LEAF));
        }
        DioramaSide side = new DioramaSide(new Layout(before, layout.far()));

        IntArrays.shuffle(leaves, new Random(4));
        int share = Math.max(1, leaves.length / 100);
        for (int from = 0; from < leaves.length; from += share) {
            int[] some = Arrays.copyOfRange(leaves, from, Math.min(from + share, leaves.length));
            double[] positions = IntStream.of(some)
                    .mapToObj(leaf -> nodes.get(leaf).position())
                    .flatMapToDouble(p -> DoubleStream.of(p.x(), p.y(), p.z()))
                    .toArray();
            Cubes.setPoses(side.graph, IntStream.of(some).map(side::handle).toArray(), positions, null, null);
            side.graph.writer().commit(side.graph.revision() + 1);
        }
        return side;
    }

    private int handle(int index) {
        return graph.find(Integer.toString(index));
    }

    @Override
    public void prepare(List<Moves> frames) {
        loop = frames;
        numbering = graph.numbering();
        handles = frames.stream()
                .map(moves -> IntStream.of(moves.nodes).map(this::handle).toArray())
                .toList();
    }

    @Override
    public int frame(int number) {
        if (numbering != graph.numbering()) {
            prepare(loop);
        }
        Moves moves = loop.get(number % loop.size());
        Cubes.setPoses(graph, handles.get(number % loop.size()), moves.positions, moves.rotations, null);
        graph.writer().commit(graph.revision() + 1);
        return cull(number, 0);
    }

    int cull(int turn, double time) {
        culler.cull(graph, time, cameras[turn % TURNS], List.of(), items);
        return items.size();
    }

    @Override
    public Map<Integer, Matrix4d> visible() {
        Map<Integer, Matrix4d> visible = new HashMap<>();
        for (int item = 0; item < items.size(); item++) {
            visible.put(Integer.valueOf(graph.id(items.slot(item))), items.world(item, new Matrix4d()));
        }
        return visible;
    }

    @Override
    public void prepare(Rays rays) {
        QueryLimits unlimited = new QueryLimits(rays.count(), Integer.MAX_VALUE, Duration.ofDays(1));
        caster = new SceneCaster(new Scope(graph, 0, Selection.SENSED, false, unlimited), rays);
    }

    @Override
    public Picked pick(int number) {
        List<Hit> hits = caster.cast(number);
        if (hits.isEmpty()) {
            return null;
        }
        Hit hit = hits.get(0);
        return new Picked(hit.node(), hit.distance(), hit.point(), hit.normal());
    }
}
