package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PosesIT extends Scenario {
    private static final String SHEARED = "'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'rotation':[0,3,0,3]",
                "'rotation':[0,1e-200,0,1e-200]",
                "'rotationWxyz':[1,0,1,0]",
                "'eulerDeg':[0,90,0]",
                "'eulerDeg':[0,-270,720],'eulerOrder':'XYZ'",
                "'axisAngle':{'axis':[0,-5,0],'angleDeg':-90}",
                "'worldRotation':[0,1,0,1]",
                "'lookAt':{'target':[4,0,0]}"
            })
    void everySpellingReplacesTheStoredRotation(String quarterTurnAboutY) {
        create("{'id':'a','eulerDeg':[10,20,30]}");
        patch("a", "{" + quarterTurnAboutY + "}").ok();
        assertRotation(node("a").get("rotation"), 0, HALF_ROOT, 0, HALF_ROOT);
    }

    @ParameterizedTest
    @CsvSource({"y,,YXZ", "z,,ZYX", "y,XYZ,XYZ", "y,XZY,XZY", "y,YZX,YZX", "y,ZXY,ZXY", "z,YXZ,YXZ"})
    void anEulerOrderIsTheOrderOfTheProduct(String up, String given, String product) {
        api.put(scene, "{'up':'" + up + "'}").ok();
        create("{'id':'a','eulerDeg':[10,20,30]" + (given == null ? "" : ",'eulerOrder':'" + given + "'") + "}");

        Matrix4d expected = new Matrix4d();
        product.chars()
                .map(letter -> letter - 'X')
                .forEach(axis -> expected.rotate(Math.toRadians(10 + 10 * axis), new Vector3d().setComponent(axis, 1)));
        assertNumbers(node("a").at("/world/matrix"), expected.get(new double[16]));
    }

    @Test
    void worldRotationIsExactUnderStretch() {
        create("{'id':'p','scale':[4,1,1],'children':[{'id':'a','eulerDeg':[0,0,30]}]}");
        JsonNode world = node("a").get("world");

        assertRotation(world.get("rotation"), 0, 0, Math.sin(Math.PI / 12), Math.cos(Math.PI / 12));
        assertThat(Answer.numbers(world.get("matrix"))).startsWith(new double[] {3.4641, 0.5, 0}, within(1e-4));
        assertNumbers(world.get("scale"), 3.25, 1.75, 1);
        assertThat(world.get("trsExact").asBoolean()).isFalse();
    }

    @Test
    void aNegativeScaleComesBackAsWritten() {
        create("{'id':'a','scale':[-2,-3,-4],'children':[{'id':'b','position':[1,1,1]}]}");

        assertNumbers(node("a").get("scale"), -2, -3, -4);
        assertNumbers(node("a").at("/world/scale"), -2, -3, -4);
        assertThat(node("a").at("/world/trsExact").asBoolean()).isTrue();
        assertNumbers(node("b").at("/world/position"), -2, -3, -4);
    }

    @Test
    void aNewParentKeepsTheLocalPoseOrOnRequestTheWorldPose() {
        create("[{'id':'cart','position':[5,0,0],'eulerDeg':[0,90,0],'scale':2},{'id':'a','position':[1,0,0]}]");
        patch("a", "{'parent':'cart'}").ok();
        assertNumbers(node("a").at("/world/position"), 5, 0, -2);

        patch("a", "{'parent':null,'keep':'world'}").ok();
        assertNumbers(node("a").get("position"), 5, 0, -2);
        assertNumbers(node("a").get("scale"), 2, 2, 2);
        assertRotation(node("a").get("rotation"), 0, HALF_ROOT, 0, HALF_ROOT);
    }

    @Test
    void keepingAShearedWorldPoseStoresAMatrix() {
        create("""
                {'id':'p','position':[5,0,0],'scale':[2,1,1],
                 'children':[{'id':'a','eulerDeg':[0,0,45],'children':[{'id':'tip','position':[1,0,0]}]}]}""");
        patch("a", "{'parent':null,'keep':'world'}").ok();

        assertNumbers(node("tip").at("/world/position"), 5 + 2 * HALF_ROOT, HALF_ROOT, 0);
        assertThat(node("a").propertyNames()).contains("matrix").doesNotContain("position", "rotation", "scale");

        patch("a", "{'parent':'p','keep':'world'}").ok();
        assertNumbers(node("a").get("scale"), 1, 1, 1);
    }

    @Test
    void aZeroScaleCollapsesAndLosesNothing() {
        create("""
                [{'id':'p','position':[1,2,3],'scale':0,'children':[{'id':'q','children':[{'id':'a','position':[7,0,0]}]}]},
                 {'id':'free'}]""");
        assertNumbers(node("a").at("/world/position"), 1, 2, 3);
        assertNumbers(node("a").at("/world/rotation"), 0, 0, 0, 1);

        for (String write : List.of(
                "'worldPosition':[0,0,0]",
                "'worldRotation':[0,0,0,1]",
                "'lookAt':{'target':[9,9,9]}",
                "'translateBy':[1,0,0],'space':'world'")) {
            changingNothing(() -> patch("a", "{" + write + "}")).refused(409, "", "'a'", "'p'", "zero");
        }
        changingNothing(() -> patch("free", "{'parent':'a','keep':'world'}")).refused(409, "", "'p'");

        patch("p", "{'scale':1}").ok();
        assertNumbers(node("a").at("/world/position"), 8, 2, 3);
    }

    @Test
    void aWorldPoseIsSolvedOnceAgainstTheParent() {
        create("""
                [{'id':'a','parent':'p','worldPosition':[1,2,3],'worldRotation':[0,0,0,1]},
                 {'id':'p','worldPosition':[5,0,0],'eulerDeg':[0,90,0],'scale':2}]""");
        assertNumbers(node("a").get("position"), -1.5, 1, -2);
        assertRotation(node("a").at("/world/rotation"), 0, 0, 0, 1);

        patch("p", "{'position':[6,0,0]}").ok();
        assertNumbers(node("a").at("/world/position"), 2, 2, 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            y | 'name':'plain'                        |                  | 0,0,1  | 0,1,0
            z | 'name':'plain'                        |                  | 0,-1,0 | 0,0,1
            y | 'camera':{}                           |                  | 0,0,-1 | 0,1,0
            z | 'camera':{}                           |                  | 0,0,-1 | 0,1,0
            z | 'camera':{'axes':'opencv'}            |                  | 0,0,1  | 0,-1,0
            y | 'light':{'type':'spot'}               |                  | 0,0,-1 | 0,1,0
            y | 'name':'plain'                        | ,'forward':'-x'  | -1,0,0 | 0,1,0
            """)
    void lookAtAimsTheFrontAndKeepsTheTopUp(String up, String fields, String more, String front, String top) {
        api.put(scene, "{'up':'" + up + "'}").ok();
        create("{'id':'p','eulerDeg':[20,30,40],'children':[{'id':'a'," + fields + ",'worldPosition':[1,1,1],"
                + "'lookAt':{'target':[5,1,1]" + Objects.toString(more, "") + "}}]}");

        assertThat(worldDirection("a", front)).containsExactly(new double[] {1, 0, 0}, within(1e-9));
        assertThat(worldDirection("a", top))
                .containsExactly(up.equals("y") ? new double[] {0, 1, 0} : new double[] {0, 0, 1}, within(1e-9));
    }

    @Test
    void lookAtFindsANodeThatIsPlacedLaterInTheSameRequest() {
        create("""
                [{'id':'eye','camera':{},'lookAt':{'target':'ball'},'children':[{'id':'lens','worldPosition':[1,2,3]}]},
                 {'id':'ball','position':[0,0,-1],'worldPosition':[3,0,0]}]""");

        assertThat(worldDirection("eye", "0,0,-1")).containsExactly(new double[] {1, 0, 0}, within(1e-9));
        assertNumbers(node("lens").at("/world/position"), 1, 2, 3);
    }

    @Test
    void aimingAlongUpGivesTheSameRollEveryTime() {
        String aim = "'lookAt':{'target':[3,4,0],'up':[0,0,1]}";
        create("[{'id':'a','camera':{},'position':[3,4,10]," + aim + "},"
                + "{'id':'b','camera':{},'position':[3,4,10],'eulerDeg':[10,50,70]," + aim + "}]");

        assertThat(worldDirection("a", "0,0,-1")).containsExactly(new double[] {0, 0, -1}, within(1e-9));
        assertThat(matrix(node("a").at("/world/matrix")).determinant()).isCloseTo(1, within(1e-9));
        assertRotation(node("b").get("rotation"), Answer.numbers(node("a").get("rotation")));
    }

    @ParameterizedTest
    @CsvSource({"local,0,2,0", "parent,0,0,-2", "world,1,0,0"})
    void relativeMovesUseTheAxesOfTheirSpace(String space, int x, int y, int z) {
        // In the world, the parent's X is −Z; the child's X is +Y.
        create("{'id':'p','eulerDeg':[0,90,0],'scale':2,'children':[{'id':'a','eulerDeg':[0,0,90],'scale':5}]}");
        patch("a", "{'translateBy':[1,0,0],'space':'" + space + "'}").ok();
        assertNumbers(node("a").at("/world/position"), x, y, z);

        Matrix4d before = matrix(node("a").at("/world/matrix"));
        patch("a", "{'rotateBy':{'axis':[1,0,0],'angleDeg':90},'space':'" + space + "'}")
                .ok();
        Matrix4d turn = new Matrix4d().rotation(Math.PI / 2, new Vector3d(x, y, z).normalize());
        assertNumbers(
                node("a").at("/world/matrix"),
                turn.mul(before).setTranslation(x, y, z).get(new double[16]));
    }

    @Test
    void writeOnlyFieldsApplyAfterTheRestInTheirOrder() {
        create("""
                {'id':'a','translateBy':[0,0,2],'rotateBy':{'axis':[0,1,0],'angleDeg':90},'lookAt':{'target':[9,1,0]},
                 'worldPosition':[0,1,0],'position':[7,7,7]}""");
        assertNumbers(node("a").get("position"), 0, 1, -2);
    }

    @Test
    void aMatrixAndThePartsReplaceEachOther() {
        create("{'id':'a','position':[1,1,1]}");
        patch("a", "{'matrix':[0,2,0,0,-3,0,0,0,0,0,4,0,7,8,9,1]}").ok();
        assertThat(node("a").has("position")).isFalse();
        assertRotation(node("a").at("/world/rotation"), 0, 0, HALF_ROOT, HALF_ROOT);

        patch("a", "{'position':[1,2,3]}").ok();
        assertThat(node("a").has("matrix")).isFalse();
        assertNumbers(node("a").get("scale"), 2, 3, 4);
        assertRotation(node("a").get("rotation"), 0, 0, HALF_ROOT, HALF_ROOT);
    }

    @Test
    void aShearedMatrixCannotBeTakenApart() {
        create("{'id':'a'," + SHEARED + "}");
        changingNothing(() -> patch("a", "{'position':[1,0,0]}")).refused(409, "", "'a'", "shear");
        changingNothing(() -> api.post(scene + "/transforms", "{'ids':['a'],'scales':[1,1,1]}"))
                .refused(409, "/ids/0", "'a'", "shear");

        patch("a", "{'worldPosition':[1,2,3]}").ok();
        assertNumbers(node("a").get("matrix"), 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1);
        patch("a", "{'matrix':null}").ok();
        assertNumbers(node("a").get("position"), 0, 0, 0);
    }

    private double[] worldDirection(String id, String local) {
        Vector3d direction = matrix(node(id).at("/world/matrix"))
                .transformDirection(new Vector3d(Answer.numbers(Answer.parse("[" + local + "]"))));
        return new double[] {direction.x, direction.y, direction.z};
    }
}
