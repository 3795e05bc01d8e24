package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertTooLarge;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.read;
import static dev.diorama.model.TestRobots.ARM;
import static dev.diorama.model.TestRobots.collision;
import static dev.diorama.model.TestRobots.joint;
import static dev.diorama.model.TestRobots.link;
import static dev.diorama.model.TestRobots.mesh;
import static dev.diorama.model.TestRobots.robot;
import static dev.diorama.model.TestRobots.visual;
import static dev.diorama.model.TestRobots.zipped;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Link;
import dev.diorama.scene.component.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a URDF itself says. */
class UrdfTest {
    private static final String BOX = "<box size='2 4 6'/>";

    @Test
    void jointsHaveTheirAxesLimitsAndValuesAtRest() {
        Model model = read(zipped(ARM));

        assertThat(model.format().extension()).isEqualTo("urdf");
        assertThat(model.warnings()).isEmpty();
        assertThat(model.nodes().stream().map(Model.Node::joint).filter(joint -> joint != null))
                .containsExactly(
                        new Joint(Joint.Type.REVOLUTE, "shoulder", new Vec3(0, 0, 1), -2.0, 2.0, null, 0.0),
                        new Joint(Joint.Type.PRISMATIC, "reach", new Vec3(1, 0, 0), 0.0, 1.0, null, 0.0),
                        new Joint(
                                Joint.Type.PRISMATIC,
                                "pinch",
                                new Vec3(1, 0, 0),
                                null,
                                null,
                                new Joint.Mimic("reach", 2, 0.25),
                                0.25));
    }

    @ParameterizedTest
    @CsvSource({"fixed, FIXED", "floating, FREE", "planar, FREE"})
    void otherJointsHaveNoValue(String type, Link link) {
        assertThat(read(pair(type, "<axis xyz='0 0 0'/>")).nodes().get(1).robot())
                .isEqualTo(new RobotPiece.OfLink("b", link, null));
    }

    @ParameterizedTest
    @CsvSource({
        "continuous, <limit lower='-1' upper='1'/>, 0",
        "revolute, <limit lower='-inf' upper='1.79769e+308'/>, 0",
        "revolute, <limit lower='0' upper='-1'/>, 1",
        "revolute, <mimic joint='gone'/>, 1"
    })
    void aJointMayBeWithoutLimitsOrLeader(String type, String more, int warnings) {
        Model model = read(pair(type, more));

        assertThat(model.nodes().get(1).joint())
                .extracting(Joint::min, Joint::max, Joint::mimic)
                .containsOnlyNulls();
        assertThat(model.warnings()).hasSize(warnings);
    }

    @Test
    void rollPitchAndYawTurnAboutFixedAxesAfterTheScale() {
        String turned = "<origin xyz='10 0 0' rpy='1.5707963267948966 0 1.5707963267948966'/>";

        assertBounds(read(robot(link("a", visual(BOX, turned)))), 7, -1, -2, 13, 1, 2);
        assertBounds(read(robot(link("a", visual(BOX, "<origin quat_xyzw='1 1 1 1'/>")))), -3, -1, -2, 3, 1, 2);
        assertBounds(
                read(zipped(robot(link("a", visual("<mesh filename='../meshes/plate.stl' scale='-2 3 1'/>", turned))))),
                10,
                -4,
                0,
                10,
                0,
                6);
    }

    @Test
    void countsAndBoundsAreOfWhatIsShownAtRest() {
        Model model = read(robot(
                link("a", collision("<box size='9 9 9'/>", "")),
                link("b"),
                link("c", visual(BOX, "")),
                joint("follower", "prismatic", "b", "c", "<mimic joint='leader' offset='5'/>"),
                joint("leader", "prismatic", "a", "b", "")));

        assertThat(model.triangles()).isEqualTo(12);
        assertBounds(model, 4, -2, -3, 6, 2, 3);
    }

    @Test
    void visualsAreSolidUnlessThereIsCollisionGeometry() {
        assertThat(roles(link("a", visual(BOX, ""), collision(BOX, "")))).containsExactly(Role.VISUAL, Role.COLLISION);
        assertThat(roles(link("a", visual(BOX, "")))).containsExactly((Role) null);
        assertThat(roles(link("a", visual(BOX, ""), collision(mesh("gone.stl"), ""))))
                .containsExactly((Role) null);
    }

    @Test
    void aMaterialIsFoundByItsNameWhereverItIsDefined() {
        Model model = read(robot(link(
                "a",
                visual(BOX, "<material name='later'/>"),
                visual(BOX, "<material name='later'><color rgba='0.5 0 0 0.25'/></material>"),
                visual(BOX, "<material name='Gazebo/Grey'/>"))));

        assertThat(material(model).color()).isEqualTo(Color.linear(Color.fromSrgb(0.5), 0, 0, 0.25));
        assertThat(material(model).alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
        assertThat(model.warnings()).singleElement().asString().contains("'Gazebo/Grey'");
    }

    @Test
    void geometryThatCannotBeShownIsAWarning() {
        Model model = read(robot(link(
                "a",
                "<visual/>",
                visual("<plane normal='0 0 1'/>", ""),
                visual("<sphere radius='0'/>", ""),
                visual("<box size='2 2 0'/>", ""),
                visual("<capsule radius='1' length='2'/>", ""))));

        assertThat(model.warnings()).hasSize(3);
        assertThat(ids(model)).containsExactly("a", "a:visual:3", "a:visual:4");
        assertBounds(model, -1, -1, -2, 1, 1, 2);
    }

    @Test
    void everyLinkGetsAnIdOfItsOwn() {
        String endless = "x".repeat(300);
        List<String> names = List.of("a/b", "a.b", "a\\b", "tab&#9;", "top:visual:0", endless, endless + "y");
        Model model = read(robot(
                link("top", visual(BOX, "")),
                names.stream()
                        .map(name -> link(name) + joint(name, "fixed", "top", name, ""))
                        .collect(Collectors.joining())));

        assertThat(ids(model))
                .containsExactly(
                        "top",
                        "top:visual:0-2",
                        "a.b-2",
                        "a.b",
                        "a.b-3",
                        "tab.",
                        "top:visual:0",
                        "x".repeat(100),
                        "x".repeat(100) + "-2");
        assertThat(model.nodes().get(2).name()).isEqualTo("a/b");
    }

    @Test
    void whatRosTakesForXmlIsRead() {
        String plain = robot(link("Fuß", visual(BOX, "")));
        List<byte[]> files = List.of(
                plain.replace("1.0", "0.0").getBytes(UTF_8),
                ("\n<!-- A licence -- of <robot> ---->\n" + plain).getBytes(UTF_8),
                plain.replace("<robot", "<!DOCTYPE robot SYSTEM 'robot.dtd'><robot")
                        .getBytes(UTF_8),
                plain.replace("?>", " encoding='ISO-8859-1'?>").getBytes(ISO_8859_1),
                plain.replace("?>", " encoding='utf-8'?>").getBytes(UTF_16),
                plain.replace("2 4 6", " 2.\r\n\t+4  .6E1 ").getBytes(UTF_8),
                plain.replace("</robot>", "<gazebo><sensor:ray f='$(find x)'/><![CDATA[<!--]]></gazebo></robot>.")
                        .getBytes(UTF_8));

        assertThat(files).allSatisfy(file -> assertThat(read(file)).isEqualTo(read(plain)));
        assertThat(read(plain).nodes().get(0).name()).isEqualTo("Fuß");
    }

    @Test
    void nothingOutsideTheUploadIsRead(@TempDir Path folder) throws IOException {
        String plate = Files.writeString(folder.resolve("plate.stl"), TestFiles.STL)
                .toUri()
                .toString();
        String more =
                Files.writeString(folder.resolve("more.xml"), link("a")).toUri().toString();

        assertThat(read(robot(link("a", visual(mesh(plate), "")))).triangles()).isZero();
        assertInvalid(
                () -> read("<!DOCTYPE robot [<!ENTITY more SYSTEM '" + more + "'>]><robot>&more;</robot>"),
                "not valid XML");
    }

    @ParameterizedTest
    @CsvSource({
        "<xacro:include filename='arm.xacro'/>",
        "<link name='${side}_arm'/>",
        "<link name='a'><xacro:inertia/></link>",
        "<macro name='leg'/>"
    })
    void xacroIsRefusedWithTheCommandThatExpandsIt(String content) {
        assertInvalid(() -> read(robot(content)), "xacro robot.urdf.xacro -o robot.urdf");
    }

    @Test
    void linksThatAreNoTreeAreRefused() {
        String three = link("a") + link("b") + link("c");

        assertInvalid(() -> read(robot()), "has no links");
        assertInvalid(() -> read(robot("<group name='arm'/>")), "SRDF");
        assertInvalid(() -> read(robot(link("a"), link("a"))), "link 'a' in line 4 has the name of the one in line 3");
        assertInvalid(() -> read(robot(three, fixed("a", "b"), fixed("a", "b"))), "joint 'ab' in line 5 has the name");
        assertInvalid(
                () -> read(robot(three, fixed("a", "b"))), "2 root links, and may have one: no joint has 'a', 'c'");
        assertInvalid(() -> read(robot(three, fixed("a", "c"), fixed("b", "c"))), "has the child 'c', as 'ac' has");
        assertInvalid(() -> read(robot(three, fixed("b", "c"), fixed("c", "b"))), "cycle through 'b', 'c'");
        assertInvalid(() -> read(robot(link("a"), fixed("a", "a"))), "cycle through 'a'");
        assertInvalid(() -> read(robot(link("a"), fixed("world", "a"))), "parent 'world', but there is no such link");
    }

    @Test
    void otherFaultsAreNamedWithTheirLines() {
        assertInvalid(() -> read(pair("hinge", "")), "joint 'j' in line 5 has the type 'hinge'");
        assertInvalid(() -> read(pair("revolute", "<axis xyz='0 0 0'/>")), "axis of length 0");
        assertInvalid(() -> read(pair("revolute", "<mimic joint='j'/>")), "mimics itself");
        assertInvalid(() -> read(pair("fixed", "<origin xyz='0,5 0 0'/>")), "line 5 has '0,5 0 0' as 'xyz'");
        assertInvalid(() -> read(pair("fixed", "<origin rpy='NaN 0 0'/>")), "3 finite numbers");
        assertInvalid(() -> read(robot(link("a", visual("<sphere radius='-1'/>", "")))), "negative 'radius'");
        assertInvalid(() -> read(robot("<!--\n\n-->", "<link name='a'>")), "not valid XML in line 7");
    }

    @Test
    void aChainMayBeAsDeepAsTheLimit() {
        int most = Limits.DEFAULT.hierarchyDepth();

        assertThat(read(chain(most)).nodes().get(most - 1).joint().value()).isEqualTo(most - 2);
        assertTooLarge(() -> read(chain(most + 1)), "hierarchy-depth");
    }

    /** Each joint but the first mimics the one before. */
    private static String chain(int links) {
        return robot(
                link("0"),
                IntStream.range(1, links)
                        .mapToObj(i -> link("" + i)
                                + joint(
                                        "" + i,
                                        "revolute",
                                        "" + (i - 1),
                                        "" + i,
                                        i == 1 ? "" : "<mimic joint='" + (i - 1) + "' offset='1'/>"))
                        .collect(Collectors.joining()));
    }

    private static void assertBounds(Model model, double... minAndMax) {
        Vec3 min = model.bounds().min();
        Vec3 max = model.bounds().max();
        assertThat(new double[] {min.x(), min.y(), min.z(), max.x(), max.y(), max.z()})
                .containsExactly(minAndMax, within(1e-12));
    }

    private static String pair(String type, String more) {
        return robot(link("a"), link("b", visual(BOX, "")), joint("j", type, "a", "b", more));
    }

    private static String fixed(String parent, String child) {
        return joint(parent + child, "fixed", parent, child, "");
    }

    private static List<String> ids(Model model) {
        return model.nodes().stream().map(node -> node.robot().id()).toList();
    }

    private static List<Role> roles(String link) {
        return read(robot(link)).nodes().stream()
                .skip(1)
                .map(node -> ((RobotPiece.OfGeometry) node.robot()).role())
                .toList();
    }
}
