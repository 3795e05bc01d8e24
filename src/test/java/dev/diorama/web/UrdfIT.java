package dev.diorama.web;

import static dev.diorama.model.TestRobots.ARM;
import static dev.diorama.model.TestRobots.joint;
import static dev.diorama.model.TestRobots.link;
import static dev.diorama.model.TestRobots.robot;
import static dev.diorama.model.TestRobots.visual;
import static dev.diorama.model.TestRobots.zipped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.model.TestFiles;
import dev.diorama.store.TestStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Robots as assets, and placed. */
class UrdfIT extends Scenario {
    private static final String ROD = robot(link(
            "rod",
            visual("<cylinder radius='0.5' length='4'/>", "<material name='m'><color rgba='0 0 1 1'/></material>")));

    @Test
    void anAssetListsItsJoints() {
        JsonNode asset = api.put(asset("arm"), zipped(ARM).bytes()).json();

        assertThat(asset.get("format").asString()).isEqualTo("urdf");
        assertJson(asset.get("joints"), """
                [{'name':'shoulder','type':'revolute','link':'arm/upper','min':-2,'max':2},
                 {'name':'reach','type':'prismatic','link':'hand','min':0,'max':1},
                 {'name':'pinch','type':'prismatic','link':'finger','mimic':{'joint':'reach','multiplier':2,'offset':0.25}}]""");
        assertThat(api.get(asset("arm")).json()).isEqualTo(asset);
    }

    @Test
    void linksAreNodesThatTheirJointsMove() {
        placeArm();

        assertThat(ids("under=r"))
                .contains("r:base", "r:base:visual:0", "r:arm.upper", "r:arm.upper:collision:0", "r:hand", "r:tool");
        assertThat(node("r:arm.upper").get("name").asString()).isEqualTo("arm/upper");
        assertThat(node("r:hand:visual:0").get("role").asString()).isEqualTo("visual");
        assertThat(node("r:hand:collision:0").get("role").asString()).isEqualTo("collision");
        assertJson(node("r:hand:collision:0").get("mesh"), "{'shape':'sphere','radius':0.2}");
        assertNumbers(node("r:tool").at("/world/position"), 0, 2, 1);
        assertNumbers(node("r:finger").at("/world/position"), 0, 2.75, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"y", "z"})
    void aPrimitiveStandsUprightAndIsExact(String up) {
        api.put(scene, "{'up':'" + up + "'}").ok();
        place(ROD.getBytes(UTF_8));
        double height = up.equals("y") ? 2 : 0.5;
        // In a direction where the drawn cylinder has no edge.
        double[] side = {3 * Math.cos(0.03), 3 * Math.sin(0.03)};
        create("{'id':'ball','mesh':{'shape':'sphere','radius':1},'position':[%s,%s,%s]}"
                .formatted(side[0], up.equals("y") ? 1.5 : side[1], up.equals("y") ? side[1] : 1.5));

        assertBounds(node("r").at("/world/bounds"), -0.5, -height, height - 2.5, 0.5, height, 2.5 - height);
        assertThat(api.post(scene + "/distance", "{'a':'r','b':'ball'}")
                        .json()
                        .get("distance")
                        .asDouble())
                .isCloseTo(1.5, within(1e-7));
        assertNumbers(node("r:rod:visual:0").at("/material/color"), 0, 0, 1);
    }

    @Test
    void anUpgradeKeepsIdsValuesEditsAndChildren() {
        placeArm();
        create("{'id':'torch','parent':'r:tool'}");
        patch("r:hand", "{'tags':['mine']}").ok();

        JsonNode upgrade = upgrade(zipped(ARM.replace("radius='0.2'", "radius='0.3'")
                        .replace("upper='2'", "upper='3'")
                        .replace(
                                "<link name='base'",
                                link("world") + joint("bolt", "fixed", "world", "base", "<origin xyz='0 0 5'/>")
                                        + "<link name='base'")
                        .replace("finger", "thumb"))
                .bytes());

        assertJson(upgrade, "{'kept':9,'added':['r:world','r:thumb'],'removed':['r:finger'],'orphaned':[]}");
        assertNumbers(node("torch").at("/world/position"), 0, 2, 6);
        assertNumbers(node("r:thumb").at("/world/position"), 0, 2.75, 6);
        assertThat(node("r:arm.upper").at("/joint/max").asDouble()).isEqualTo(3);
        assertThat(node("r:hand:collision:0").at("/mesh/radius").asDouble()).isEqualTo(0.3);
        assertJson(node("r:hand").get("tags"), "['mine']");
    }

    @Test
    void anUpgradeFollowsAJointThatChangesItsKindAndAModelThatIsNoRobot() {
        placeArm();
        upgrade(zipped(ARM.replace("'revolute'", "'fixed'")
                        .replace("'reach' type='prismatic'", "'reach' type='revolute'"))
                .bytes());

        assertThat(node("r:arm.upper").has("joint")).isFalse();
        assertThat(node("r:hand").at("/joint/value").asDouble(-1)).isZero();
        assertJson(
                upgrade(TestFiles.STL.replace("square", "hand").getBytes(UTF_8)).get("added"), "['r:0']");
        assertJson(upgrade(zipped(ARM).bytes()).get("removed"), "['r:0']");
    }

    @Test
    void aDocumentBringsARobotBackAsItStood() {
        placeArm();
        create("{'id':'torch','parent':'r:tool'}");
        String copy = Client.newScene();

        api.put(copy + "/document", api.get(scene + "/document").bytes()).ok();

        assertThat(api.get(copy + "/nodes").json().get("items"))
                .isEqualTo(api.get(scene + "/nodes").json().get("items"));
    }

    @Test
    void theChosenEntryHoldsInAThumbnail() {
        byte[] zip = zipped(ARM).with("arm-main/urdf/rod.urdf", ROD).bytes();
        String thumbnail = "/thumbnail?width=32&height=32";

        assertThat(api.send("POST", thumbnail, zip).ok().header("Diorama-Warnings"))
                .contains("arm.urdf' is taken");
        assertThat(api.send("POST", thumbnail + "&entry=rod.urdf", zip).ok().bytes())
                .isEqualTo(api.send("POST", thumbnail, ROD.getBytes(UTF_8)).ok().bytes());
        api.put(asset("a") + "?entry=leg.urdf", zip).refused(422, null, "no entry 'leg.urdf'");
    }

    @Test
    void theChosenEntryOutlastsADocumentAndARestart() {
        api.put(scene, "{'up':'z'}").ok();
        api.put(
                        asset("r") + "?entry=urdf/arm.urdf",
                        zipped(ARM).with("rod.urdf", ROD).bytes())
                .ok();
        create("{'id':'r','model':{'asset':'" + assetId("r") + "'}}");
        api.post(scene + "/joints", "{'under':'r','values':{'reach':0.5}}").ok();
        TestStore store = TestStore.usual().create();
        try (TestServer other = store.start()) {
            other.put(scene + "/document", api.get(scene + "/document").bytes()).ok();
        }

        try (TestServer other = store.start()) {
            assertThat(other.get(scene + "/nodes").json().get("items"))
                    .isEqualTo(api.get(scene + "/nodes").json().get("items"));
            assertThat(other.get(asset("r")).json())
                    .isEqualTo(api.get(asset("r")).json());
        }
        assertNumbers(node("r:tool").at("/world/position"), 2, 0, 1);
    }

    /** Turned to +Y, and half drawn out. */
    private void placeArm() {
        api.put(scene, "{'up':'z'}").ok();
        place(zipped(ARM).bytes());
        api.post(scene + "/joints", "{'under':'r','values':{'shoulder':" + Math.PI / 2 + ",'reach':0.5}}")
                .ok();
    }

    private void place(byte[] file) {
        api.put(asset("r"), file).ok();
        create("{'id':'r','model':{'asset':'" + assetId("r") + "'}}");
    }

    private JsonNode upgrade(byte[] file) {
        api.put(asset("r"), file).ok();
        return patch("r", "{'model':{'hash':null}}").json().get("upgrade");
    }
}
