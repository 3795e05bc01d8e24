package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.model.Validator;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PathControllerIT extends Scenario {
    /** Along X, straight up, a point given twice, and up a slope along -Z: 10 m, in 5 s. */
    private static final String ROUTE =
            "'type':'path','points':[[0,0,0],[4,0,0],[4,1,0],[4,1,0],[4,4,-4]],'metresPerSecond':2";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'repeat':'clamp'         | -1   | 0 | 0   | 0  | 1  | 0
        'repeat':'clamp'         | 1    | 2 | 0   | 0  | 1  | 0
        'repeat':'clamp'         | 2.25 | 4 | 0.5 | 0  | 1  | 0
        'repeat':'clamp'         | 3.75 | 4 | 2.5 | -2 | 0  | -1
        'repeat':'clamp'         | 99   | 4 | 4   | -4 | 0  | -1
        'repeat':'wrap'          | 6    | 2 | 0   | 0  | 1  | 0
        'repeat':'cycle'         | 9    | 2 | 0   | 0  | -1 | 0
        'repeat':'cycle'         | -1   | 2 | 0   | 0  | -1 | 0
        'speed':-1,'phase':5     | 4    | 2 | 0   | 0  | -1 | 0
        'forward':'-x'           | 1    | 2 | 0   | 0  | 0  | -1
        """)
    void itMovesAtItsSpeedAndFacesTheWayUpright(
            String fields, double time, double x, double y, double z, double frontX, double frontZ) {
        create("{'id':'cart','scale':2,'controllers':[{" + ROUTE + "," + fields + "}],'children':[{'id':'load'," + BOX
                + "}]}");

        Matrix4d world = worldAt("load", time);

        assertClose(world.getTranslation(new Vector3d()), x, y, z);
        assertClose(world.transformDirection(new Vector3d(0, 0, 0.5)), frontX, 0, frontZ);
        assertClose(world.transformDirection(new Vector3d(0, 0.5, 0)), 0, 1, 0);
        JsonNode bounds = api.get(scene + "?time=" + time).json().get("bounds");
        assertBounds(bounds, x - 1, y - 1, z - 1, x + 1, y + 1, z + 1);
    }

    @Test
    void aFoundPathCanBeFollowedAsItIs() {
        api.put(scene, "{'up':'z'}").ok();
        create("[{'mesh':{'shape':'plane','size':10}},{'id':'robot','position':[-3,1,0]}]");
        JsonNode points = api.post(scene + "/path", "{'from':'robot','to':[3,1,0]}")
                .json()
                .get("points");

        patch("robot", "{'controllers':[{'type':'path','points':" + points + ",'forward':'x'}]}")
                .ok();

        assertThat(worldAt("robot", 2).equals(new Matrix4d().translation(-1, 1, 0), 1e-9))
                .isTrue();
        assertJson(
                node("robot").at("/controllers/0"),
                "{'type':'path','points':[[-3,1,0],[3,1,0]],'metresPerSecond':1,'repeat':'clamp','forward':'+x','speed':1,'phase':0}");
        assertThat(api.get(scene).json().at("/clock/end").asDouble()).isEqualTo(6);
    }

    @Test
    void withNoHeadingItKeepsItsRotation() {
        create(
                "{'id':'lift','rotation':[0,1,0,0],'controllers':[{'type':'path','points':[[1,2,3]],'repeat':'cycle'}]}");

        assertThat(worldAt("lift", 7).equals(new Matrix4d().translation(1, 2, 3).rotateY(Math.PI), 1e-9))
                .isTrue();
    }

    @Test
    void anExportMovesAsTheSceneDoes() {
        create("{'id':'cart','mesh':{'shape':'box','size':[1,1,3]},'controllers':[{" + ROUTE + ",'repeat':'cycle'}]}");
        byte[] glb = api.get(scene + "/export.glb?time=0").ok().bytes();
        Validator.assertValid(glb);
        api.put(asset("cart"), glb).ok();
        String copy = Client.newScene();
        api.post(copy + "/nodes", "{'model':{'asset':'" + assetId("cart") + "','animation':{'name':'Scene'}}}")
                .ok();

        for (String time : new String[] {"1", "3.75", "9"}) {
            assertThat(api.get(copy + "?time=" + time).numbers("/bounds/max"))
                    .containsExactly(api.get(scene + "?time=" + time).numbers("/bounds/max"), within(1e-4));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'points':[]                            | /points          | one point
        'points':[[0,0,0],[1,2]]               | /points/1        | 3 numbers
        'points':[[0,0,0]],'metresPerSecond':0 | /metresPerSecond | more than 0
        'points':[[0,0,0]],'metersPerSecond':1 | /metersPerSecond | metresPerSecond
        """)
    void aBadOneNamesItsCause(String fields, String pointer, String word) {
        post("{'controllers':[{'type':'path'," + fields + "}]}").refused(422, "/controllers/0" + pointer, word);
    }

    private Matrix4d worldAt(String id, double time) {
        return matrix(api.get(path(id) + "?time=" + time).json().at("/world/matrix"));
    }

    private static void assertClose(Vector3d actual, double... expected) {
        assertThat(new double[] {actual.x, actual.y, actual.z}).containsExactly(expected, within(1e-9));
    }
}
