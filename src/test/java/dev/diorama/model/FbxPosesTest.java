package dev.diorama.model;

import static dev.diorama.model.Reading.areasTowardsZ;
import static dev.diorama.model.Reading.mesh;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestFbx.EASED;
import static dev.diorama.model.TestFbx.LAYER;
import static dev.diorama.model.TestFbx.LINEAR;
import static dev.diorama.model.TestFbx.STACK;
import static dev.diorama.model.TestFbx.STEP;
import static dev.diorama.model.TestFbx.TICKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.diorama.animation.Curve;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where an FBX's nodes are, at rest and in its animations. */
class FbxPosesTest {
    private static final double CLOSE = 1e-3;
    private static final String[] ORDERS = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};

    private static TestFbx square(String... properties) {
        return new TestFbx().model(1, "square", 0, properties).rectangle(11, 1, 1, 1);
    }

    private static List<Vector3d> corners(Matrix4d matrix) {
        return Stream.of(new Vector3d(), new Vector3d(1, 0, 0), new Vector3d(1, 1, 0), new Vector3d(0, 1, 0))
                .map(matrix::transformPosition)
                .toList();
    }

    private static Matrix4d euler(String order, double... degrees) {
        Matrix4d matrix = new Matrix4d();
        order.chars()
                .map(letter -> letter - 'X')
                .forEach(axis -> matrix.mulLocal(
                        new Matrix4d().rotation(Math.toRadians(degrees[axis]), new Vector3d().setComponent(axis, 1))));
        return matrix;
    }

    @Test
    void aDoorIsOneNodeWhoseOriginIsItsHinge() {
        Model model = read(TestFbx.doorWithPivots());
        assertThat(model.warnings()).isEmpty();
        assertThat(model.nodes())
                .extracting(Model.Node::index, Model.Node::parent, Model.Node::name)
                .containsExactly(tuple(0, -1, "RootNode"), tuple(1, 0, "door"), tuple(2, 1, "handle"));
        assertThat(model.nodes().get(1).pose().position()).isEqualTo(new Vec3(3, 0, 0));
        assertThat(model.animations().get(0).channels())
                .extracting(channel -> channel.curve().path())
                .containsExactly(Curve.Path.ROTATION);
        Shown.atRest(model).assertBounds(CLOSE, 3, 0, 0, 4, 2, 0);
        Shown.at(model, 1).assertBounds(CLOSE, 3, 0, -1, 3, 2, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void everyTermOfTheTransformCountsAtRestAndInMotion(int order) {
        Model model = square(
                        "RotationOrder=" + order,
                        "Lcl Translation=1,2,3",
                        "RotationOffset=0.5,0,1",
                        "RotationPivot=2,1,0",
                        "PreRotation=10,20,30",
                        "Lcl Rotation=40,0,60",
                        "PostRotation=5,15,25",
                        "ScalingOffset=0,1,0",
                        "ScalingPivot=1,0,2",
                        "Lcl Scaling=1,3,4",
                        "GeometricTranslation=1,1,0",
                        "GeometricRotation=0,30,10",
                        "GeometricScaling=2,1,1")
                .model(2, "child", 1, "RotationPivot=7,0,0")
                .rectangle(12, 2, 1, 1)
                .clip(1)
                .curve(LAYER, 1, "Lcl Rotation", "Y", LINEAR, 0, 720)
                .curve(LAYER, 1, "Lcl Scaling", "X", LINEAR, 1, 2)
                .read();
        for (double time : new double[] {0, 0.137, 0.6, 1}) {
            Matrix4d node = new Matrix4d()
                    .translate(1, 2, 3)
                    .translate(0.5, 0, 1)
                    .translate(2, 1, 0)
                    .mul(euler("XYZ", 10, 20, 30))
                    .mul(euler(ORDERS[order], 40, 720 * time, 60))
                    .mul(euler("XYZ", 5, 15, 25).invert())
                    .translate(-2, -1, 0)
                    .translate(0, 1, 0)
                    .translate(1, 0, 2)
                    .scale(1 + time, 3, 4)
                    .translate(-1, 0, -2);
            Matrix4d geometry = new Matrix4d(node)
                    .translate(1, 1, 0)
                    .mul(euler("XYZ", 0, 30, 10))
                    .scale(2, 1, 1);
            (time == 0 ? Shown.atRest(model) : Shown.at(model, time))
                    .assertVertices(
                            3 * CLOSE,
                            Stream.concat(corners(geometry).stream(), corners(node).stream())
                                    .toList());
        }
    }

    @Test
    void aRotationSpaceThatIsSwitchedOffCountsForNothing() {
        Shown.atRest(square("RotationActive=0", "PreRotation=0,0,90").read()).assertBounds(CLOSE, 0, 0, 0, 1, 1, 0);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 4", "1, -2, 1", "2, 1, 1"})
    void aParentsScaleIsInheritedAsTheChildSays(int type, double left, double top) {
        TestFbx file = new TestFbx()
                .model(1, "parent", 0, "Lcl Scaling=4,1,1")
                .model(2, "child", 1, "InheritType=" + type, "Lcl Translation=0.5,0,0", "Lcl Rotation=0,0,90")
                .rectangle(12, 2, 1, 1);
        Shown.atRest(file.read()).assertBounds(CLOSE, left, 0, 0, 2, top, 0);
    }

    @Test
    void aChildThatIgnoresAnAnimatedScaleKeepsItsShape() {
        Model model = new TestFbx()
                .model(1, "parent", 0)
                .model(2, "child", 1, "InheritType=2", "Lcl Translation=1,0,0", "Lcl Rotation=0,0,30")
                .rectangle(12, 2, 1, 1)
                .clip(1)
                .curve(LAYER, 1, "Lcl Scaling", "X", LINEAR, 1, 3)
                .read();
        Shown.at(model, 0.5)
                .assertVertices(CLOSE, corners(new Matrix4d().translate(2, 0, 0).rotateZ(Math.PI / 6)));
    }

    @ParameterizedTest
    @CsvSource({LINEAR + ", 0.25, 2", STEP + ", 0.99, 0", STEP + ", 1, 8", EASED + ", 0.25, 1.25"})
    void keysAreJoinedAsTheirFlagsSay(int flags, double time, double x) {
        Model model = square().clip(2)
                .curve(LAYER, 1, "Lcl Translation", "X", flags, 0, 8, 8)
                .read();
        assertThat(model.animations().get(0).duration()).isEqualTo(2);
        Shown.at(model, time).assertBounds(CLOSE, x, 0, 0, x + 1, 1, 0);
    }

    @Test
    void aClipCountsFromItsStart() {
        Model model = read(square().clip(2)
                .curve(LAYER, 1, "Lcl Translation", "X", LINEAR, 0, 4, 8)
                .text()
                .replace(
                        "P: \"LocalStop\"",
                        "P: \"LocalStart\", \"KTime\", \"\", \"\"," + TICKS + "\nP: \"LocalStop\""));
        assertThat(model.animations().get(0).duration()).isEqualTo(1);
        Shown.at(model, 0).assertBounds(CLOSE, 4, 0, 0, 5, 1, 0);
    }

    @ParameterizedTest
    @CsvSource({"BlendMode=0, 7", "BlendMode=1, 10", "BlendMode=2, 6", "Mute=1, 2"})
    void layersAreLaidOverEachOther(String setting, double x) {
        Model model = square().clip(1)
                .curve(LAYER, 1, "Lcl Translation", "X", LINEAR, 0, 2)
                .object("AnimationLayer", 902, "upper", "", "", "Weight=50", setting)
                .connect(902, STACK)
                .curve(902, 1, "Lcl Translation", "X", LINEAR, 0, 10)
                .read();
        Shown.at(model, 1).assertBounds(CLOSE, x, 0, 0, x + 1, 1, 0);
    }

    @Test
    void theRotationsOfLayersAreComposed() {
        Model model = square().clip(1)
                .curve(LAYER, 1, "Lcl Rotation", "Y", LINEAR, 0, 90)
                .object("AnimationLayer", 902, "upper", "", "")
                .connect(902, STACK)
                .curve(902, 1, "Lcl Rotation", "Z", LINEAR, 0, 40)
                .read();
        Shown.at(model, 1).assertVertices(CLOSE, corners(euler("ZYX", 0, 90, 40)));
    }

    @Test
    void unitsAndAxesAreTheFiles() {
        Shown.atRest(square().settings("UnitScaleFactor=2.54").read()).assertBounds(1e-9, 0, 0, 0, 0.0254, 0.0254, 0);
        Shown.atRest(square().settings("CoordAxisSign=-1").read()).assertBounds(CLOSE, -1, 0, 0, 0, 1, 0);
        assertThat(square().settings("UpAxis=2", "FrontAxis=1", "FrontAxisSign=-1")
                        .read()
                        .up())
                .isEqualTo(UpAxis.Z);
    }

    @Test
    void aMirroringGeometricScaleKeepsTheFrontInFront() {
        assertThat(areasTowardsZ(mesh(square("GeometricScaling=-1,1,1").read())))
                .containsExactly(0.5, 0.5);
    }

    /** The numbers are those that stored format 1 was written with. */
    @Test
    void theFirstEditionKeepsItsNodesPosesAndSpaces() {
        Model model = Models.read(TestFbx.doorWithPivots(), SideFiles.NONE, Limits.DEFAULT, Edition.FIRST);
        assertThat(model.nodes())
                .extracting(
                        Model.Node::index,
                        Model.Node::parent,
                        Model.Node::name,
                        node -> node.pose().position())
                .containsExactly(
                        tuple(0, -1, "RootNode", Vec3.ZERO),
                        tuple(1, 0, "door", new Vec3(3, 0, 0)),
                        tuple(2, 1, "handle", new Vec3(3.8f, 1, 0)));
        assertThat(mesh(model).bounds().min()).isEqualTo(Vec3.ZERO);
        Shown.atRest(model).assertBounds(CLOSE, 3, 0, 0, 6.9, 2, 0);
    }
}
