package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.model.TestGlb;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BinaryStreamIT extends Scenario {
    private static final String VIEW = "'eye':[0,0,30],'target':[0,0,0]";

    private final Random random = new Random(7);
    private final StreamClient stream = StreamClient.binary(api, scene);
    private final BinaryPicture picture = new BinaryPicture();
    private final Map<String, JsonNode> meshes = new HashMap<>();

    @AfterEach
    void close() {
        stream.close();
    }

    @Test
    void theDecodedPictureFollowsTheDrawListUnderRandomEdits() {
        api.put(scene + "/meshes/m", "{'positions':[0,0,0,1,0,0,0,1,2]}").ok();
        api.put(asset("model"), TestGlb.textured().bytes()).ok();
        create("{'id':'marker'," + BOX + "}");
        stream.view(VIEW);
        for (int round = 1; round <= 50; round++) {
            for (int edits = random.nextInt(12); edits >= 0; edits--) {
                randomEdit();
            }
            // A change that is sure to show, so that a frame of the newest revision must come.
            catchUp(patch("marker", "{'position':[" + round / 100.0 + ",0,0]}").revision());
            assertSamePicture(
                    api.get(scene + "/draw-list?eye=0,0,30&target=0,0,0").json());
        }
        assertThat(picture.movesSeen).isGreaterThan(70);
    }

    @Test
    void aMovedItemCostsAtMost32Bytes() {
        int count = 500;
        long created = create(array(count, i -> "{'id':'n" + i + "','scale':[1,-2,3]," + BOX + "}"));
        stream.view(VIEW + ",'near':1,'far':99");
        catchUp(created);

        api.post(
                        scene + "/transforms",
                        "{'ids':" + array(count, i -> "'n" + i + "'") + ",'positions':" + numbers(3 * count, 5)
                                + ",'rotations':" + numbers(4 * count, 1) + "}")
                .ok();
        ByteBuffer frame = stream.nextBinary();
        picture.apply(frame);

        assertThat(frame.limit()).isLessThanOrEqualTo(32 * count);
        assertSamePicture(api.get(scene + "/draw-list?eye=0,0,30&target=0,0,0&near=1&far=99")
                .json());
    }

    @Test
    void aMoveAtMapCoordinatesKeepsItsMillimetres() {
        long created = create("{'id':'a','position':[500000,6200000.1,0]," + BOX + "}");
        stream.view("");
        catchUp(created);
        catchUp(patch("a", "{'position':[500000.001,6200000.2,0]}").revision());

        assertThat(picture.movesSeen).isEqualTo(1);
        Matrix4d matrix = picture.items.values().iterator().next().matrix();
        assertThat(matrix.getTranslation(new Vector3d()).distance(500000.001, 6200000.2, 0))
                .isLessThan(1e-6);
    }

    /** Some of these are refused, as a cycle or for a missing node; that too must leave the picture right. */
    private void randomEdit() {
        String id = "n" + random.nextInt(10);
        String other = "'n" + random.nextInt(10) + "'";
        List<String> looks = List.of(
                BOX,
                "'mesh':{'shape':'cone','height':3}",
                "'mesh':{'id':'m'}",
                "'model':{'asset':'" + assetId("model") + "'}");
        String look = looks.get(random.nextInt(looks.size()));
        Answer answer = switch (random.nextInt(12)) {
            case 0, 1 -> api.put(path(id), "{" + look + ",'position':" + numbers(3, 8) + "}");
            case 2 -> api.delete(path(id));
            case 3 ->
                batch("{'op':'delete','id':'" + id + "'},{'op':'create','id':'" + id + "','node':{" + look + "}}");
            case 4 -> patch(id, "{'parent':" + other + ",'keep':'" + (random.nextBoolean() ? "world" : "local") + "'}");
            case 5 -> patch(id, "{'scale':" + numbers(3, 2) + "}");
            case 6 ->
                patch(
                        id,
                        "{'material':{'opacity':0." + random.nextInt(3) + "5},'visible':" + (random.nextInt(4) > 0)
                                + "}");
            case 7 -> api.patch(scene + "/meshes/m", "{'positions':" + numbers(9, 2) + "}");
            default -> patch(id, "{'position':" + numbers(3, 16) + ",'rotation':" + numbers(4, 1) + "}");
        };
        assertThat(answer.status()).isIn(200, 201, 404, 409, 422);
    }

    private String numbers(int count, double reach) {
        return array(count, i -> Double.toString(random.nextDouble(-reach, reach)));
    }

    private void catchUp(long revision) {
        while (picture.revision < revision) {
            picture.apply(stream.nextBinary());
            stream.acknowledge(picture.frame);
        }
    }

    private void assertSamePicture(JsonNode list) {
        for (String field : List.of("view", "projection", "camera", "settings", "lights")) {
            assertThat(picture.fields.get(field)).as(field).isEqualTo(list.get(field));
        }
        Map<String, BinaryPicture.Item> held =
                picture.items.values().stream().collect(Collectors.toMap(BinaryPicture.Item::key, item -> item));
        assertThat(held).hasSameSizeAs(list.get("items"));
        for (JsonNode expected : list.get("items")) {
            BinaryPicture.Item item = held.get(expected.get("key").asString());
            JsonNode look = picture.looks.get(item.look());
            assertThat(look.get("material")).isEqualTo(expected.get("material"));
            assertThat(worldCorners(look, item.matrix()))
                    .as(item.key())
                    .containsExactly(worldCorners(expected, matrix(expected.get("world"))), within(1e-4));
        }
    }

    /** The two forms may share out a shape's size differently between mesh and matrix, but must draw the same. */
    private double[] worldCorners(JsonNode meshHolder, Matrix4d matrix) {
        JsonNode bounds = meshes.computeIfAbsent(
                meshHolder.get("mesh").asString(),
                name -> api.get(scene + "/content/meshes/" + name).json().get("bounds"));
        return IntStream.range(0, 8)
                .mapToObj(corner -> matrix.transformPosition(new Vector3d(IntStream.range(0, 3)
                        .mapToDouble(axis -> bounds.get(((corner >> axis) & 1) == 0 ? "min" : "max")
                                .get(axis)
                                .asDouble())
                        .toArray())))
                .flatMapToDouble(point -> DoubleStream.of(point.x, point.y, point.z))
                .toArray();
    }
}
