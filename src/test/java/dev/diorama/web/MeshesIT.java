package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class MeshesIT extends Scenario {
    private static final String QUAD = "{'positions':[-1,-1,0,1,-1,0,1,1,0,-1,1,0],'indices':[0,1,2,0,2,3]}";

    private final String mesh = scene + "/meshes/m";

    @Test
    void aMeshReadsBackWithComputedNormalsAndCanBePutBack() {
        api.put(mesh, QUAD).expect(201);
        Answer read = api.get(mesh);

        assertJson(((ObjectNode) read.json()).without("hash"), """
                {'id':'m','mode':'triangles','vertexCount':4,'bounds':{'min':[-1,-1,0],'max':[1,1,0]},
                 'positions':[-1,-1,0,1,-1,0,1,1,0,-1,1,0],'indices':[0,1,2,0,2,3],
                 'normalsComputed':true,'normals':[0,0,1,0,0,1,0,0,1,0,0,1]}""");
        api.put(mesh, read.bytes()).expect(200);
        assertThat(api.get(mesh).json()).isEqualTo(read.json());
        assertThat(api.get(scene + "/meshes").each("hash"))
                .containsExactly(read.json().get("hash").asString());
    }

    @ParameterizedTest
    @CsvSource({
        "points,points,6",
        "lines,lines,6",
        "lineStrip,lines,10",
        "lineLoop,lines,12",
        "triangles,triangles,6",
        "triangleStrip,triangles,12",
        "triangleFan,triangles,12",
        "polygon,triangles,12"
    })
    void everyModeIsDrawnAsAnIndexedList(String mode, String drawn, int indices) {
        api.put(mesh, "{'mode':'" + mode + "','positions':[0,0,0,2,0,0,2,1,0,1,1,0,1,2,0,0,2,0]}")
                .ok();
        create("{'id':'a','mesh':{'id':'m'}}");

        JsonNode content = api.get(content()).json();
        assertThat(content.get("mode").asString()).isEqualTo(drawn);
        assertThat(content.get("indices")).hasSize(indices);

        JsonNode stored = api.get(mesh).json();
        api.put(mesh, api.get(mesh + "?format=binary").bytes()).ok();
        assertThat(stored.get("mode").asString()).isEqualTo(mode);
        assertThat(api.get(mesh).json()).isEqualTo(stored);
    }

    @Test
    void anEditGrowsTheBoundsOfEveryUserAndItsAncestors() {
        api.put(mesh, QUAD).ok();
        create("""
                [{'id':'top','children':[{'id':'a','mesh':{'id':'m'}}]},{'id':'b','mesh':{'id':'m'},'position':[0,0,-3]}]""");
        String atFive = scene + "/draw-list?eye=5,0,9&target=5,0,0&orthoHeight=1";
        assertThat(api.get(atFive).each("node")).isEmpty();

        api.patch(mesh, "{'positions':[-6,-6,0,6,-6,0,6,6,0,-6,6,0]}").ok();
        assertBounds(node("a").at("/world/bounds"), -6, -6, 0, 6, 6, 0);
        assertBounds(node("top").at("/world/bounds"), -6, -6, 0, 6, 6, 0);
        assertBounds(node("b").at("/world/bounds"), -6, -6, -3, 6, 6, -3);
        assertThat(api.get(atFive).each("node")).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void activeCountDrawsAndBoundsOnlyTheStart() {
        api.put(mesh, "{'mode':'lineStrip','positions':[0,0,0,1,0,0,1,5,0],'activeCount':2}")
                .ok();
        create("{'id':'a','mesh':{'id':'m'}}");
        assertBounds(node("a").at("/world/bounds"), 0, 0, 0, 1, 0, 0);

        api.patch(mesh, "{'activeCount':0}").ok();
        assertThat(node("a").at("/world/bounds").isNull()).isTrue();
        api.get(scene + "/render.png?width=8&height=8").ok();
        api.patch(mesh, "{'activeCount':null}").ok();
        assertBounds(node("a").at("/world/bounds"), 0, 0, 0, 1, 5, 0);
    }

    @Test
    void aMeshInUseCannotBeDeleted() {
        api.put(mesh, QUAD).ok();
        create("{'id':'a','mesh':{'id':'m'}}");
        changingNothing(() -> api.delete(mesh)).refused(409, null, "'m'", "'a'");

        patch("a", "{'mesh':null}").ok();
        api.delete(mesh).ok();
        api.get(mesh).refused(404, null, "'m'");
        api.patch(mesh, "{}").refused(404, null, "'m'");
    }

    @Test
    void theBinaryFormCarriesEveryField() {
        byte[] body = new Bytes("DIOM")
                .u32(4, 1 | 2 | 4 | 8 | 16, 3, 6, 3)
                .f64(6200000.1, 0, 0, 1, 0, 0, 0, 1, 0)
                .f32(0, 0, 1, 0, 0, 1, 0, 0, 2)
                .f32(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0.1f)
                .f32(0, 0, 1, 0, 0, 1)
                .u32(0, 1, 2, 2, 1, 0)
                .toArray();
        api.put(mesh, body).expect(201);

        assertJson(((ObjectNode) api.get(mesh).json()).without(List.of("id", "hash", "bounds")), """
                {'mode':'triangles','vertexCount':3,'activeCount':3,'positions':[6200000.1,0,0,1,0,0,0,1,0],
                 'normals':[0,0,1,0,0,1,0,0,2],'colors':[1,0,0,1,0,1,0,1,0,0,1,0.1],'uvs':[0,0,1,0,0,1],
                 'indices':[0,1,2,2,1,0]}""");
        assertThat(api.get(mesh + "?format=binary").bytes()).isEqualTo(body);
    }

    @Test
    void aNegativeZeroSurvivesADocument() {
        byte[] body = new Bytes("DIOM")
                .u32(4, 1 | 16, 3, 0, 3)
                .f64(-0.0, 0, 0, 1, 0, 0, 0, 1, 0)
                .f32(-0f, 0, 1, 0, 0, 1, 0, 0, 1)
                .toArray();
        api.put(mesh, body).expect(201);
        String copy = Client.newScene();

        api.put(copy + "/document", api.get(scene + "/document").bytes()).ok();

        assertThat(api.get(copy + "/meshes").each("hash"))
                .isEqualTo(api.get(scene + "/meshes").each("hash"));
        assertThat(api.get(copy + "/meshes/m?format=binary").bytes())
                .isEqualTo(api.get(mesh + "?format=binary").bytes());
    }

    @Test
    void aBadBinaryMeshCreatesNothing() {
        refused(new Bytes("DIOM").u32(8, 0, 0, 0, -1)).refused(400, null, "mode");
        refused(new Bytes("DIOM").u32(0, 0, -1, 0, -1)).refused(400, null, "ends too soon");
        refused(new Bytes("DIOM").u32(0, 0, 1, 1, -1).f32(0, 0, 0)).refused(400, null, "indices", "flag");
        refused(new Bytes("DIOM").u32(0, 8, 1, 1, -1).f32(0, 0, 0).u32(1)).refused(422, "/indices/0", "out of range");
        refused(new Bytes("DIOM").u32(3, 0, 1, 0, -1).f32(0, Float.NaN, 0)).refused(422, "/positions/1", "finite");
        refused(new Bytes("DIOM").u32(0, 0, 1, 0, 2).f32(0, 0, 0)).refused(422, "/activeCount");
    }

    @Test
    void aPatchInBinaryIsToldToUsePut() {
        api.put(mesh, QUAD).ok();
        changingNothing(() ->
                        api.send("PATCH", mesh, api.get(mesh + "?format=binary").bytes()))
                .refused(400, null, "PUT");
    }

    @Test
    void contentIsImmutableAndNamedAnewByAnEdit() {
        api.put(mesh, QUAD).ok();
        create("{'id':'a','mesh':{'id':'m'}}");
        String before = content();
        Answer content = api.get(before);
        assertThat(content.header("Cache-Control")).contains("immutable");
        api.get(before, "If-None-Match", content.header("ETag")).expect(304);

        api.patch(mesh, "{'shading':'flat'}").ok();
        assertThat(content()).isNotEqualTo(before);
        assertThat(api.get(content()).json().has("normals")).isFalse();
        api.get(scene + "/content/meshes/unknown_1_2").refused(404, null, "'unknown_1_2'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'box','size':[1,2,3]",
                "'sphere','radius':1e-5",
                "'cylinder','height':3",
                "'cone'",
                "'capsule'",
                "'torus'",
                "'plane','size':[2,3]",
                "'arrow'",
                "'axes','size':2",
                "'grid','size':2e7"
            })
    void aShapesContentHasTheShapesSize(String shape) {
        create("{'id':'a','mesh':{'shape':" + shape + "}}");
        JsonNode content = api.get(content()).json();
        double[] positions = Answer.numbers(content.get("positions"));
        JsonNode bounds = node("a").at("/world/bounds");

        for (int axis = 0; axis < 3; axis++) {
            double most = IntStream.iterate(axis, i -> i < positions.length, i -> i + 3)
                    .mapToDouble(i -> positions[i])
                    .max()
                    .orElseThrow();
            assertThat(most).isCloseTo(bounds.get("max").get(axis).asDouble(), within(1e-12));
        }
    }

    private String content() {
        return scene + "/content/meshes/"
                + api.get(scene + "/draw-list").each("mesh").get(0);
    }

    private Answer refused(Bytes body) {
        return changingNothing(() -> api.put(mesh, body.toArray()));
    }
}
