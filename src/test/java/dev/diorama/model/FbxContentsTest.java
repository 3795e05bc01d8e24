package dev.diorama.model;

import static dev.diorama.model.Reading.assertPainted;
import static dev.diorama.model.Reading.material;
import static dev.diorama.model.Reading.mesh;
import static dev.diorama.model.Reading.parts;
import static dev.diorama.model.TestFbx.LAYER;
import static dev.diorama.model.TestFbx.LINEAR;
import static dev.diorama.model.TestFbx.STEP;
import static dev.diorama.model.TestFbx.array;
import static dev.diorama.model.TestFbx.layer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.UvTransform;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Light;
import java.util.Base64;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an FBX's nodes carry. */
class FbxContentsTest {
    private static final double CLOSE = 1e-3;
    private static final String UVS = layer("UV", "ByPolygonVertex", array("UV", 0, 0, 1, 0, 1, 1, 0, 1));

    private static TestFbx square(String... layers) {
        return new TestFbx().model(1, "square", 0).rectangle(11, 1, 1, 1, layers);
    }

    private static TestFbx painted(TestFbx file, String... properties) {
        return file.object("Material", 21, "paint", "", "", properties).connect(21, 1);
    }

    private static TestFbx textured(TestFbx file, String property, String... settings) {
        String content = "Content: ,\n\"" + Base64.getEncoder().encodeToString(TestFiles.PAINT) + "\"";
        return file.object("Texture", 31, "map", "", "RelativeFilename: \"a.png\"", settings)
                .object("Video", 32, "map", "Clip", content)
                .connect(32, 31)
                .connect(31, 21, property);
    }

    private static List<String> hidden(Model model) {
        return model.nodes().stream()
                .filter(node -> !node.notes().visible())
                .map(Model.Node::name)
                .toList();
    }

    /** It raises the first corner. */
    private static TestFbx shape(TestFbx file, long id, double height) {
        return file.object("Geometry", id, "", "Shape", array("Indexes", 0) + array("Vertices", 0, 0, height))
                .connect(id, 42);
    }

    private static TestFbx channel(TestFbx file, double percent, double... fullWeights) {
        return file.object("Deformer", 41, "", "BlendShape", "")
                .connect(41, 11)
                .object(
                        "Deformer",
                        42,
                        "",
                        "BlendShapeChannel",
                        array("FullWeights", fullWeights),
                        "DeformPercent=" + percent)
                .connect(42, 41);
    }

    @Test
    void nodesAreHiddenByTheirOwnSettingsAndByTheirDisplayLayer() {
        Model model = square().model(2, "invisible", 0, "Visibility=0")
                .model(3, "unshown", 0, "Show=0")
                .model(4, "layered", 0)
                .object("CollectionExclusive", 5, "layer", "DisplayLayer", "", "Show=0")
                .connect(4, 5)
                .read();
        assertThat(hidden(model)).containsExactly("invisible", "unshown", "layered");
    }

    @ParameterizedTest
    @CsvSource({
        "DisplayLevels|Level0=0, middle, coarse",
        "DisplayLevels|Level2=1, fine, middle",
        "DisplayLevels|Level0=2, fine, coarse"
    })
    void oneLevelOfDetailIsShown(String setting, String first, String second) {
        Model model = square().attribute(1, "LodGroup", setting)
                .model(2, "fine", 1, "Visibility=0")
                .model(3, "middle", 1)
                .model(4, "coarse", 1)
                .read();
        assertThat(hidden(model)).containsExactly(first, second);
    }

    @Test
    void aBlendShapeHasItsWeightAtRestAndPassesThroughItsInBetweens() {
        Model model = shape(shape(channel(square(), 25, 50, 100), 43, 4), 44, 6)
                .clip(1)
                .curve(LAYER, 42, "DeformPercent", "DeformPercent", LINEAR, 0, 100)
                .read();
        Shown.atRest(model).assertBounds(CLOSE, 0, 0, 0, 1, 1, 2);
        Shown.at(model, 0.5).assertBounds(CLOSE, 0, 0, 0, 1, 1, 4);
        Shown.at(model, 0.75).assertBounds(CLOSE, 0, 0, 0, 1, 1, 5);
    }

    @Test
    void blendersShapesAreMaskedByTheirVertexGroups() {
        Shown.atRest(shape(channel(square().creator("Blender"), 100, 25), 43, 4).read())
                .assertBounds(CLOSE, 0, 0, 0, 1, 1, 1);
    }

    @Test
    void verticesWithoutWeightsFollowTheirOwnNode() {
        double[] meshToBone = new Matrix4d().translation(5, 0, 0).get(new double[16]);
        Model model = new TestFbx()
                .model(1, "square", 0, "Lcl Translation=5,0,0", "RotationPivot=1,1,1")
                .rectangle(11, 1, 1, 1)
                .model(2, "bone", 0, "Lcl Translation=0,0,2", "RotationPivot=0,3,0")
                .object("Deformer", 41, "", "Skin", "")
                .connect(41, 11)
                .object(
                        "Deformer",
                        42,
                        "",
                        "Cluster",
                        array("Indexes", 2, 3) + array("Weights", 1, 1) + array("Transform", meshToBone))
                .connect(42, 41)
                .connect(2, 42)
                .read();
        Shown.atRest(model)
                .assertVertices(
                        CLOSE,
                        List.of(
                                new Vector3d(5, 0, 0),
                                new Vector3d(6, 0, 0),
                                new Vector3d(6, 1, 2),
                                new Vector3d(5, 1, 2)));
    }

    @Test
    void polygonsHaveTheirOwnMaterialsAndEqualCornersShareAVertex() {
        String body = array("Vertices", 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)
                + array("PolygonVertexIndex", 0, 1, -3, 0, 2, -4, 0, 1, -4)
                + layer("Normal", "ByPolygonVertex", array("Normals", 0, 0, 2) + array("NormalsIndex", new double[9]))
                + layer("Material", "ByPolygon", array("Materials", 0, 0, 1));
        Model model = painted(
                        new TestFbx()
                                .model(1, "a", 0)
                                .object("Geometry", 11, "", "Mesh", body)
                                .connect(11, 1),
                        "DiffuseColor=1,0,0")
                .object("Material", 22, "other", "", "", "DiffuseColor=0,1,0")
                .connect(22, 1)
                .read();
        assertThat(parts(model))
                .extracting(
                        part -> part.geometry().mesh().vertexCount(),
                        part -> part.material().color())
                .containsExactly(tuple(4, Color.linear(1, 0, 0, 1)), tuple(3, Color.linear(0, 1, 0, 1)));
        assertThat(mesh(model).normals().get(2)).isEqualTo(1);
    }

    @Test
    void instancesShareTheirMesh() {
        Model model = square().model(2, "copy", 0, "Lcl Translation=2,0,0")
                .connect(11, 2)
                .read();
        assertThat(parts(model).get(1).geometry().mesh()).isSameAs(mesh(model));
    }

    @Test
    void aLineIsItsSegments() {
        String body = array("Points", 0, 0, 0, 1, 0, 0, 1, 1, 0) + array("PointsIndex", 0, 1, -3);
        assertThat(new TestFbx()
                        .model(1, "a", 0)
                        .object("Geometry", 11, "", "Line", body)
                        .connect(11, 1)
                        .read()
                        .lines())
                .isEqualTo(2);
    }

    @Test
    void factorsScaleTheirColours() {
        Material material = material(painted(
                        square(),
                        "DiffuseColor=1,0,0",
                        "DiffuseFactor=0.5",
                        "EmissiveColor=0,1,0",
                        "EmissiveFactor=4",
                        "TransparentColor=1,1,1",
                        "TransparencyFactor=0.25")
                .read());
        assertThat(material.color()).isEqualTo(Color.linear(0.5, 0, 0, 0.75));
        assertThat(material.emissive()).isEqualTo(Color.linear(0, 4, 0, 1));
        assertThat(material.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
        assertThat(material(painted(square(), "EmissiveColor=1,1,1", "EmissiveFactor=0")
                                .read())
                        .emissive())
                .isEqualTo(Color.linear(0, 0, 0, 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "TransparentColor=0,0,0; 1",
                "TransparentColor=0.5,0.5,0.5; 0.5",
                "Opacity=0.25; 0.25",
                "TransparentColor=1,1,1; 1"
            })
    void aTransparencyFactorOfOneMeansWhatTheRestSays(String other, double opacity) {
        assertThat(material(painted(square(), "TransparencyFactor=1", other).read())
                        .color()
                        .alpha())
                .isEqualTo(opacity);
    }

    @Test
    void physicalMaterialsHaveTheirOwnFactors() {
        Material maya = material(painted(
                        square(),
                        "DiffuseColor=1,1,1",
                        "Maya|baseColor=0,0,1",
                        "Maya|base=0.5",
                        "Maya|metalness=1",
                        "Maya|specularRoughness=0.25")
                .read());
        assertThat(maya)
                .extracting(Material::color, Material::metallic, Material::roughness)
                .containsExactly(Color.linear(0, 0, 0.5, 1), 1.0, 0.25);
        Material blender = material(painted(
                        square().creator("Blender"),
                        "DiffuseColor=0.5,0,0",
                        "BumpFactor=0",
                        "ReflectionFactor=1",
                        "Shininess=25")
                .read());
        assertThat(blender)
                .extracting(Material::color, Material::metallic, Material::roughness)
                .containsExactly(Color.linear(0.5, 0, 0, 1), 1.0, 0.5);
    }

    @Test
    void anEmbeddedTextureKeepsItsPlacingAndIsNotBlottedOutByBlackVertices() {
        String black = layer("Color", "AllSame", array("Colors", 0, 0, 0, 1));
        Model model = textured(painted(square(UVS, black)), "DiffuseColor", "Scaling=2,4,1", "WrapModeV=1")
                .read();
        assertPainted(model);
        assertThat(mesh(model).colors()).isNull();
        assertThat(material(model).texture(Slot.COLOR))
                .extracting(Texture::wrapU, Texture::wrapV, Texture::transform)
                .containsExactly(Texture.Wrap.REPEAT, Texture.Wrap.CLAMP, new UvTransform(2, 4, 0, 0, -3));
        assertThat(mesh(square(black).read()).colors()).isNotNull();
    }

    @Test
    void aCameraLooksAlongXAndLeavesItsChildrenWhereTheyAre() {
        Model model = new TestFbx()
                .settings("UnitScaleFactor=1")
                .model(1, "camera", 0, "Lcl Scaling=1,2,3")
                .attribute(1, "Camera", "ApertureMode=3", "FocalLength=12.7", "FilmHeight=1", "NearPlane=50")
                .model(2, "child", 1, "Lcl Translation=100,0,0")
                .rectangle(12, 2, 100, 100)
                .read();
        Camera camera = Shown.node(model, "camera").camera();
        assertThat(((Camera.Perspective) camera.lens()).fovYDeg()).isCloseTo(90, within(CLOSE));
        assertThat(camera.near()).isEqualTo(0.5);
        assertThat(forward(model, "camera").distance(1, 0, 0)).isLessThan(CLOSE);
        Shown.atRest(model).assertBounds(CLOSE, 1, 0, 0, 2, 2, 0);
    }

    @Test
    void aLightShinesDownOrAtItsTarget() {
        TestFbx file = square().model(2, "spot", 0, "Lcl Translation=0,0,2")
                .attribute(
                        2,
                        "Light",
                        "LightType=2",
                        "Color=1,0,0",
                        "Intensity=300",
                        "DecayType=2",
                        "InnerAngle=20",
                        "OuterAngle=60");
        Light light = Shown.node(file.read(), "spot").light();
        assertThat(light)
                .extracting(Light::type, Light::color, Light::intensity)
                .containsExactly(Light.Type.SPOT, Color.linear(1, 0, 0, 1), 3.0);
        assertThat(new double[] {light.innerConeDeg(), light.outerConeDeg()})
                .containsExactly(new double[] {10, 30}, within(CLOSE));
        assertThat(forward(file.read(), "spot").distance(0, -1, 0)).isLessThan(CLOSE);
        assertThat(forward(file.connect(1, 2, "LookAtProperty").read(), "spot").distance(0, 0, -1))
                .isLessThan(CLOSE);
    }

    @Test
    void whatIsLeftOutIsNamed() {
        assertWarns(
                square().model(2, "hull", 0)
                        .object("Geometry", 12, "", "NurbsSurface", "")
                        .connect(12, 2),
                "'NurbsSurface' geometry of 'hull'");
        assertWarns(square().object("Constraint", 5, "aim", "Aim", ""), "constraint 'aim'");
        assertWarns(square("Smoothness: 3", "PreviewDivisionLevels: 2"), "subdivision surface");
        assertWarns(
                square().object("Deformer", 5, "", "VertexCacheDeformer", "").connect(5, 11), "vertex cache");
        assertWarns(
                square().object("Deformer", 5, "", "Skin", "SkinningType: \"DualQuaternion\"")
                        .connect(5, 11),
                "dual quaternions");
        assertWarns(
                square().clip(1).curve(LAYER, 1, "Visibility", "Visibility", STEP, 1, 0), "animation of 'Visibility'");
        assertWarns(textured(painted(square(UVS)), "SpecularColor"), "'SpecularColor'");
        assertWarns(textured(painted(square()), "DiffuseColor"), "without texture coordinates");
        assertWarns(square().attribute(1, "Light"), "do not fade");
        assertWarns(square().model(2, "other", 0).connect(1, 2), "several parents");
        assertWarns(square(layer("Normal", "ByPolygonVertex", array("Normals", 0, 0, 1))), "too few normals");
    }

    private static void assertWarns(TestFbx file, String words) {
        assertThat(file.read().warnings()).singleElement().asString().contains(words);
    }

    private static Vector3d forward(Model model, String name) {
        return new Matrix4d()
                .set(Posed.worldsByName(model, List.of(), 0).get(name))
                .transformDirection(new Vector3d(0, 0, -1))
                .normalize();
    }
}
