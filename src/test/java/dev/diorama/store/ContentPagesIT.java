package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.bench.Terrain;
import dev.diorama.model.TestGlb;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.page.Eviction;
import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.StreamClient;
import dev.diorama.web.TestServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Meshes and images that have been evicted give the answers that they gave before. */
class ContentPagesIT {
    private static final String VIEW = "eye=20,60,90&target=20,0,20&width=96&height=64";

    private final String scene = Client.newScene();
    private final String id = scene.substring("/scenes/".length());
    private final Random random = new Random(id.hashCode());
    private TestServer server;
    private TestStore store;

    @OnEachStore
    void meshesReadAsTheyWereWrittenNowAndInThePast(TestStore.Kind kind) {
        start(kind);
        List<String> forms = List.of(
                "'mode':'points','colors':" + numbers(1800),
                "'mode':'lineStrip','colors':" + numbers(2400) + ",'normals':" + numbers(1800),
                "'mode':'triangleStrip','indices':" + indices(500) + ",'uvs':" + numbers(1200),
                "'shading':'flat','normals':" + numbers(1800) + ",'activeCount':300",
                "'indices':" + indices(900));
        List<JsonNode> written = new ArrayList<>();
        for (String form : forms) {
            String mesh = "{" + form + ",'positions':" + numbers(1800) + "}";
            server.put(scene + "/meshes/m" + written.size(), mesh).ok();
            written.add(Answer.parse(mesh));
        }
        long first = server.post(scene + "/nodes", Abuse.list(0, forms.size(), i -> "{'mesh':{'id':'m" + i + "'}}"))
                .revision();
        JsonNode meshes = server.get(scene + "/document").json().get("meshes");
        for (int i = 0; i < forms.size(); i++) {
            JsonNode read = meshes.get(i);
            written.get(i)
                    .properties()
                    .forEach(field -> assertThat(read.get(field.getKey())).isEqualTo(field.getValue()));
        }

        Eviction.ofAll(server);
        assertThat(load().meshes().values())
                .hasSize(5)
                .noneMatch(mesh -> mesh.mesh().isLoaded());
        assertThat(server.get(scene + "/document").json().get("meshes")).isEqualTo(meshes);

        Eviction.ofAll(server);
        server.patch(scene + "/meshes/m4", "{'replace':{'start':0,'positions':[7,8,9]}}")
                .ok();
        server.put(scene + "/meshes/m0", Noise.points(600, 1)).ok();
        server.put(scene + "/meshes/m1", Noise.points(2, 1)).ok();
        JsonNode changed = server.get(scene + "/document").json();
        assertThat(Answer.numbers(changed.at("/meshes/4/positions"))).startsWith(7, 8, 9);
        Eviction.ofAll(server);
        assertThat(load().meshes().values().stream().map(mesh -> mesh.mesh().hash()))
                .containsExactlyElementsOf(server.get(scene + "/meshes").each("hash"));
        assertThat(server.get(scene + "/document?revision=" + first).json().get("meshes"))
                .isEqualTo(meshes);

        Eviction.ofAll(server);
        server.post(scene + "/revert", "{'revision':" + first + "}").ok();
        assertThat(server.get(scene + "/document").json().get("meshes")).isEqualTo(meshes);
    }

    @OnEachStore
    void viewsAndQueriesAnswerAlikeAndPagesGoWithTheirLastUser(TestStore.Kind kind) {
        start(kind);
        buildMixedScene();
        List<Supplier<Answer>> reads = List.of(
                () -> server.get(scene),
                () -> server.get(scene + "/nodes?time=0.5"),
                () -> server.get(scene + "/render.png?time=0.5&" + VIEW),
                () -> server.get(scene + "/render.png?time=0.5&maxErrorPx=2&" + VIEW),
                () -> server.get(scene + "/draw-list?time=0.5&occlusion=true&eye=20,30,20&target=20,0,21"),
                () -> server.get(scene + "/pick?time=0.5&x=48&y=32&" + VIEW),
                () -> server.post(
                        scene + "/raycast?time=0.5", "{'origin':[20,100,20],'direction':[0,-1,0],'all':true}"),
                () -> server.post(scene + "/distance?time=0.5", "{'a':'ground','b':'model'}"),
                () -> server.get(scene + "/export.glb?time=0.5"));
        for (Supplier<Answer> read : reads) {
            byte[] before = read.get().ok().bytes();
            Eviction.ofAll(server);
            assertThat(read.get().ok().bytes()).isEqualTo(before);
        }
        String ground = server.get(scene + "/meshes").each("hash").get(0);
        Eventually.holds(() -> store.sql("select count(*) from page_parts where page = '" + ground
                        + "' and facet in ('tree', 'levels') and part = 0")
                == 2);
        String ray = "{'origin':[30,100,10],'direction':[0,-1,0]}";
        JsonNode hits = server.post(scene + "/raycast", ray).json().get("hits");
        Eviction.ofAll(server);
        assertThat(server.post(scene + "/raycast", ray).json().get("hits"))
                .hasSize(1)
                .isEqualTo(hits);

        List<String> assets = List.of(id + "-model", id + "-paint");
        String files = assets.stream()
                .map(asset -> server.get("/assets/" + asset).json().get("hash").asString())
                .collect(Collectors.joining("','", "('", "')"));
        store.sql("create table " + id + " as select page from file_pages where hash in " + files);
        store.sql("insert into " + id + " values ('" + ground + "')");
        String left = "select count(*) from pages where name in (select page from " + id + ")";
        // The ground, the model's mesh and texture, the paint, and two outlines.
        assertThat(store.sql(left)).isEqualTo(6);
        server.delete(scene + "?purge=true").ok();
        assets.forEach(asset -> server.delete("/assets/" + asset).ok());
        Eventually.holds(() -> store.sql(left) == 0);
    }

    @Test
    void whileLoadsHangTheSceneIsOpenedWrittenAndWatched() throws SQLException {
        start(TestStore.Kind.POSTGRESQL);
        buildMixedScene();
        server.put(scene + "/nodes/crate", "{'mesh':{'shape':'box'},'position':[500,0,0]}")
                .ok();
        server.patch(scene + "/nodes/ground", "{'label':{'text':'Ground','anchor':'top'}}")
                .ok();
        String aside = "eye=500,0,9&target=500,0,0&far=20&width=32&height=32";
        JsonNode bounds = server.get(scene + "?time=0").json().get("bounds");
        Eventually.compacted(store, id);
        Eviction.ofAll(server);
        ExecutorService clients = Executors.newCachedThreadPool();
        try (Connection direct = DriverManager.getConnection(store.url());
                Statement statement = direct.createStatement();
                StreamClient viewer = StreamClient.json(server, scene)) {
            direct.setAutoCommit(false);
            statement.execute("lock table diorama.page_parts");
            List<CompletableFuture<Answer>> waiting = Stream.<Supplier<Answer>>of(
                            () -> server.get(scene + "?time=0"),
                            () -> server.get(scene + "/render.png?" + VIEW),
                            () -> server.get(scene + "/meshes/ground"),
                            () -> server.post(scene + "/raycast", "{'origin':[20,100,20],'direction':[0,-1,0]}"),
                            () -> server.patch(scene + "/meshes/ground", "{'activeCount':null}"))
                    .map(request -> CompletableFuture.supplyAsync(request, clients))
                    .toList();
            Eventually.holds(() -> store.sql("select count(*) from pg_locks where not granted") > 0);

            assertThat(load().nodeCount()).isGreaterThan(3);
            JsonNode frame =
                    viewer.view("'eye':[20,60,90],'target':[20,0,20],'time':0").nextFrame();
            for (int i = 0; i < 5; i++) {
                server.patch(scene + "/nodes/crate", "{'name':'" + i + "'}").ok();
                server.get(scene + "/render.png?" + aside).ok();
            }
            assertThat(waiting).noneMatch(CompletableFuture::isDone);

            direct.rollback();
            waiting.forEach(answer -> answer.join().ok());
            assertThat(waiting.get(0).join().json().get("bounds")).isEqualTo(bounds);
            JsonNode exact = server.get(scene + "/draw-list?time=0&eye=20,60,90&target=20,0,20")
                    .json()
                    .get("labels");
            assertThat(frame.get("labels")).isNotEqualTo(exact);
            while (!exact.equals(frame.get("labels"))) {
                frame = viewer.nextFrame();
            }
        } finally {
            clients.shutdown();
        }
    }

    @OnEachStore
    void pagesOfDeletedMeshesCountTowardsTheHistory(TestStore.Kind kind) {
        Client jar = SharedJars.on(kind);
        store = SharedJars.store(kind);
        byte[] stays = Noise.binaryPoints(50_000, -1).array();
        jar.put(scene + "/meshes/stays", stays).ok();
        for (int i = 0; i < 20; i++) {
            jar.put(scene + "/meshes/brief", Noise.binaryPoints(50_000, i).array())
                    .ok();
            jar.delete(scene + "/meshes/brief").ok();
        }
        Eventually.compacted(store, id);

        assertThat(store.sql("select sum(pages.bytes) from pages join scene_pages on page = name"
                        + " join scenes on number = scene where id = '" + id + "'"))
                .isBetween(SharedJars.HISTORY_BYTES / 2, SharedJars.HISTORY_BYTES + stays.length);
        // As half a minute later.
        store.sql("update pages set review_at = 0 where review_at is not null");
        Eventually.holds(() -> store.sql("select count(*) from pages where review_at = 0") == 0);
        for (String revision : jar.get(scene + "/revisions").each("revision")) {
            for (String mesh : jar.get(scene + "/meshes?revision=" + revision).each("id")) {
                assertThat(jar.get(scene + "/meshes/" + mesh + "?format=binary&revision=" + revision)
                                .ok()
                                .bytes())
                        .hasSameSizeAs(stays);
            }
        }
    }

    @OnEachStore
    void aPageIsInUseUntilTheEditThatRemovesItsLastMesh(TestStore.Kind kind) {
        start(kind);
        String mesh = Noise.points(1000, id.hashCode());
        String ends =
                "select coalesce(max(ended), 0) from scene_pages join scenes on number = scene where id = '" + id + "'";
        server.put(scene + "/meshes/a", mesh).ok();
        server.put(scene + "/meshes/b", mesh).ok();

        server.delete(scene + "/meshes/a").ok();
        assertThat(store.sql(ends)).isZero();

        long replaced = server.put(scene + "/meshes/b", Noise.points(2, 1)).revision();
        assertThat(store.sql(ends)).isEqualTo(replaced);
    }

    @Test
    void aDamagedPageFailsOnlyWhatNeedsItAndIsMendedByItsMesh() {
        start(TestStore.Kind.SQLITE);
        String mesh = Noise.points(1000, id.hashCode());
        server.put(scene + "/meshes/cloud", mesh).ok();
        server.put(scene + "/nodes/cloud", "{'mesh':{'id':'cloud'}}").ok();
        JsonNode read = server.get(scene + "/meshes/cloud").json();
        store.sql("update page_parts set body = zeroblob(length(body)) where facet = 'arrays' and page = '"
                + read.get("hash").asString() + "'");
        Eviction.ofAll(server);

        server.get(scene + "/meshes/cloud").refused(503, null, "missing or damaged");
        server.get(scene + "/draw-list").ok();

        server.put(scene + "/meshes/cloud", mesh).ok();
        Eviction.ofAll(server);
        assertThat(server.get(scene + "/meshes/cloud").json()).isEqualTo(read);
    }

    /** A turned ground with a texture, and above it a model with a texture and a morph target. */
    private void buildMixedScene() {
        Terrain terrain = new Terrain(1000, 40);
        int tile = random.nextInt(terrain.tiles() - 1);
        float[] positions = terrain.positions(tile + 1);
        float[] uvs = new float[positions.length / 3 * 2];
        float[] lift = new float[positions.length];
        IntStream.range(0, uvs.length).forEach(i -> uvs[i] = random.nextFloat());
        IntStream.range(0, lift.length).forEach(i -> lift[i] = random.nextFloat());
        TestGlb glb = new TestGlb();
        glb.texture(Noise.png(64, random.nextLong()));
        glb.set("/materials", "[{pbrMetallicRoughness: {baseColorTexture: {index: 0}}}]")
                .set(
                        "/meshes",
                        ("[{weights: [0.5], primitives: [{attributes: {POSITION: %d, TEXCOORD_0: %d}, indices: %d,"
                                        + " targets: [{POSITION: %d}], material: 0}]}]")
                                .formatted(
                                        glb.floats("VEC3", positions),
                                        glb.floats("VEC2", uvs),
                                        glb.indices(terrain.indices()),
                                        glb.floats("VEC3", lift)))
                .set("/nodes", "[{mesh: 0}]")
                .set("/scenes", "[{nodes: [0]}]");
        server.put("/assets/" + id + "-model", glb.bytes()).ok();
        server.put("/assets/" + id + "-paint", Noise.png(64, random.nextLong())).ok();
        server.put(scene + "/meshes/ground", terrain.mesh(tile)).ok();
        server.put(scene, "{'clock':{'time':0,'speed':0}}").ok();
        server.post(scene + "/nodes", """
                        [{'id':'ground','mesh':{'id':'ground'},'rotation':[0.0499792,0,0,0.9987503]},
                         {'id':'model','model':{'asset':'ID-model'},'position':[0,40,0],'scale':[0.5,0.5,0.5]},
                         {'id':'sign','mesh':{'shape':'box','size':[9,9,9]},'position':[35,20,35],
                          'material':{'texture':'ID-paint'}}]""".replace("ID", id)).ok();
    }

    private void start(TestStore.Kind kind) {
        server = Servers.on(kind);
        store = Servers.store(kind);
    }

    private SceneGraph load() {
        return server.bean("sceneStore", SceneStore.class).current(id, null).orElseThrow();
    }

    private List<Double> numbers(int count) {
        return random.ints(count, 1, 64).mapToObj(i -> (2 * i - 1) / 128.0).toList();
    }

    private List<Integer> indices(int count) {
        return random.ints(count, 0, 600).boxed().toList();
    }
}
