package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.parts;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestRobots.ARM;
import static dev.diorama.model.TestRobots.collision;
import static dev.diorama.model.TestRobots.link;
import static dev.diorama.model.TestRobots.mesh;
import static dev.diorama.model.TestRobots.robot;
import static dev.diorama.model.TestRobots.visual;
import static dev.diorama.model.TestRobots.zipped;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.material.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A URDF among other files. */
class UrdfPackageTest {
    private static final String WIDE = TestFiles.STL.replace("vertex 2", "vertex 7");
    private static final String BLUE = "<material name=''><color rgba='0 0 1 1'/></material>";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "package://arm/meshes/my plate.stl",
                "package://arm/meshes/my%20plate.stl",
                "package://all/robots/arm/meshes/my plate.stl",
                "package://meshes/my plate.stl",
                "model://arm/meshes/my plate.stl",
                "file:///home/me/ws/src/arm/meshes/my plate.stl",
                "file://../meshes/my plate.stl",
                "C:\\robots\\arm\\Meshes\\My Plate.STL",
                "../meshes/my plate.stl",
                "meshes/my plate.stl"
            })
    void aMeshIsFoundHoweverItIsNamed(String reference) {
        Model model = read(new TestZip()
                .with("arm-main/urdf/arm.urdf", showing(reference, ""))
                .with("arm-main/meshes/my plate.stl", TestFiles.STL)
                .with("arm-main/meshes/old/my plate.stl", WIDE));

        assertThat(assertSquare(model).warnings()).isEmpty();
    }

    @Test
    void aPackageIsKnownByItsManifestOrItsFolderOrByLyingAroundTheUrdf() {
        String urdf = showing("package://hand/meshes/plate.stl", "");

        assertSquare(read(new TestZip()
                .with("hand/urdf/arm.urdf", urdf)
                .with("hand/meshes/plate.stl", WIDE)
                .with("vendor/package.xml", "<package><!-- <name>old</name> --><name> hand </name></package>")
                .with("vendor/meshes/plate.stl", TestFiles.STL)));
        assertSquare(read(new TestZip()
                .with("arm/urdf/arm.urdf", urdf)
                .with("arm/meshes/plate.stl", WIDE)
                .with("src/hand/meshes/plate.stl", TestFiles.STL)));
        assertSquare(read(zipped(urdf).with("handles/meshes/plate.stl", WIDE)));
    }

    @Test
    void aMissingMeshIsAWarningAndItsNamesakeDoesNotStandIn() {
        String urdf = robot(link(
                "a",
                visual(mesh("package://arm/visual/plate.stl"), ""),
                collision(mesh("package://arm/meshes/plate.stl"), "")));

        assertThat(read(zipped(urdf)).triangles()).isZero();
        assertThat(read(zipped(urdf)).warnings().get(0))
                .isEqualTo("The mesh 'package://arm/visual/plate.stl' is not part of the upload, and is left out.");
        assertThat(read(urdf).warnings().get(0)).contains("2 meshes are not part of the upload", "Upload a zip");
    }

    @Test
    void aMeshThatWasMovedIsTakenWithAWarning() {
        assertThat(assertSquare(read(zipped(showing("package://arm/visual/plate.stl", ""))))
                        .warnings())
                .singleElement()
                .asString()
                .contains("'arm-main/meshes/plate.stl' for 'package://arm/visual/plate.stl'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"X_UP", "Y_UP", "Z_UP"})
    void aColladaMeshKeepsItsUnitAndTextureAndLosesItsUpAxis(String up) {
        Model model = read(zipped(showing("package://arm/meshes/a.dae", BLUE))
                .with("arm-main/meshes/a.dae", TestFiles.COLLADA.replace("Z_UP", up))
                .with("arm-main/meshes/paint.png", TestFiles.PAINT));

        assertPainted(assertSquare(model));
        assertThat(material(model).color()).isEqualTo(Color.WHITE);
    }

    @Test
    void aGltfMeshIsStoodUpAndA3mfIsNot() {
        Shown.atRest(read(zipped(showing("a.gltf", ""))
                        .with("a.gltf", TestFiles.all().get("gltf"))))
                .assertBounds(1e-12, 0, 0, 0, 2, 0, 2);
        assertSquare(read(zipped(showing("a.3mf", "")).with("a.3mf", TestFiles.threeMf(TestFiles.THREE_MF))));
    }

    @Test
    void theNodesOfAMeshKeepTheirPlaces() {
        TestGlb pair = TestGlb.textured()
                .set("/nodes", "[{mesh:0,translation:[5,0,0]},{mesh:0,translation:[0,0,3],children:[0]}]")
                .set("/scenes", "[{nodes:[1]}]");
        Model model = read(zipped(showing("a.glb", "<origin xyz='0 0 10'/>")).with("a.glb", pair.bytes()));

        Shown.atRest(model)
                .assertVertices(
                        1e-12,
                        Shown.atRest(read(pair.bytes())).vertices().stream()
                                .map(vertex -> vertex.rotateX(Math.PI / 2).add(0, 0, 10))
                                .toList());
    }

    @Test
    void theUrdfPaintsOnlyAMeshWithNoColoursOfItsOwn() {
        Color blue = Color.linear(0, 0, 1, 1);

        assertThat(material(read(zipped(showing("plate.stl", BLUE)))).color()).isEqualTo(blue);
        assertThat(material(readObj("Kd 0.8 0.8 0.8", BLUE)).color()).isEqualTo(blue);
        assertThat(material(readObj("Kd 0 1 0", BLUE)).color()).isEqualTo(Color.linear(0, 1, 0, 1));
        assertPainted(readObj("", "<material name='m'><texture filename='package://arm/paint.png'/></material>"));
    }

    @Test
    void aMeshThatIsUsedOftenIsReadOnce() {
        Model model = read(zipped(robot(link(
                "a", visual(mesh("../meshes/plate.stl"), ""), collision(mesh("package://arm/meshes/plate.stl"), "")))));

        assertThat(parts(model).get(0).geometry()).isSameAs(parts(model).get(1).geometry());
    }

    @Test
    void aMeshThatCannotBeReadIsNamed() {
        TestZip zip = zipped(showing("a.stl", ""));

        assertThat(read(zip.with("a.stl", "version https://git-lfs.github.com/spec/v1"))
                        .warnings())
                .anyMatch(warning -> warning.contains("'a.stl' is in no format that is read"));
        assertInvalid(() -> read(zip.with("a.stl", TestFiles.STL.replace("endloop", "x"))), "In 'a.stl': The STL");
        assertInvalid(() -> read(zipped(showing("arm.urdf", ""))), "cannot be the mesh of one");
    }

    @Test
    void theUrdfIsFoundAmongMeshesAndOtherXmlByItsContent() {
        Model model = read(new TestZip()
                .with("a.glb", TestGlb.textured().bytes())
                .with("a.srdf", robot("<group name='all'>" + link("a") + "</group>"))
                .with("a.urdf.xacro", robot("<xacro:arm/>"))
                .with("deep/down/robot.xml", "<!--" + "A licence. ".repeat(500) + "-->" + showing("plate.stl", ""))
                .with("deep/down/plate.stl", TestFiles.STL));

        assertThat(assertSquare(model).warnings()).isEmpty();
    }

    @Test
    void aRobotThatCannotBeReadDoesNotPassForOneOfItsMeshes() {
        TestZip macros = new TestZip()
                .with("plate.stl", TestFiles.STL)
                .with("common.xacro", "<robot><xacro:macro name='arm'/></robot>")
                .with("urdf/arm.urdf.xacro", robot("<xacro:arm/>"));

        assertInvalid(() -> read(macros), "In 'urdf/arm.urdf.xacro': The file is xacro");
        assertInvalid(() -> read(zipped(ARM.substring(0, 200))), "not valid XML");
        assertInvalid(() -> read(zipped("")), "The file is empty");
        assertThat(Models.read(macros.bytes(), SideFiles.NONE, Limits.DEFAULT, Edition.FIRST)
                        .format()
                        .extension())
                .isEqualTo("stl");
    }

    @Test
    void ofSeveralOneIsNamedAndAnotherCanBeChosen() {
        byte[] zip = zipped(ARM)
                .with("arm-main/urdf/more/flat ö.urdf", showing("../../meshes/plate.stl", ""))
                .bytes();

        assertThat(read(zip).warnings())
                .containsExactly("The zip holds 2 URDFs, and 'arm-main/urdf/arm.urdf' is taken."
                        + " Choose another with ?entry=: 'arm-main/urdf/more/flat ö.urdf'.");
        byte[] chosen = ChosenEntry.record(zip, "flat ö.urdf");
        assertThat(assertSquare(read(chosen)).warnings()).isEmpty();
        assertThat(ChosenEntry.record(chosen, "arm.urdf")).isEqualTo(ChosenEntry.record(zip, "arm.urdf"));
        assertInvalid(
                () -> read(ChosenEntry.record(zip, "leg.urdf")),
                "no entry 'leg.urdf'. It has 'arm-main/urdf/arm.urdf'");
        assertInvalid(
                () -> read(
                        ChosenEntry.record(zipped(ARM).with("b/arm.urdf", ARM).bytes(), "arm.urdf")),
                "could be");
        assertInvalid(() -> ChosenEntry.record(TestFiles.PAINT, "arm.urdf"), "not a zip");
    }

    @Test
    void anEntryIsFoundThoughMacOsHasDecomposedItsAccents() {
        byte[] zip = zipped(ARM)
                .with("arm-main/urdf/flat o\u0308.urdf", showing("../meshes/plate.stl", ""))
                .bytes();

        assertSquare(read(ChosenEntry.record(zip, "flat ö.urdf")));
        assertSquare(read(ChosenEntry.record(zip, "arm-main/urdf/flat ö.urdf")));
    }

    private static Model readObj(String mtl, String material) {
        return read(TestFiles.zippedObj()
                .with("square.mtl", "newmtl paint\n" + mtl)
                .with("a.urdf", showing("square.obj", material)));
    }

    private static String showing(String reference, String more) {
        return robot(link("a", visual(mesh(reference), more)));
    }
}
