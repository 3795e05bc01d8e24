package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.material.TestImages;
import java.util.Base64;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Meshes as a sensor sends them: often, with holes and 8-bit colours, and together with a pose. */
class CloudsIT {
    private static final float NAN = Float.NaN;
    private static final int SRGB_BYTES = 1024;

    private final Client server = TestServer.shared();
    private final String scene = Client.newScene();
    private final String cloud = scene + "/meshes/cloud";

    @Test
    void theRoutesOfAFeedNeedNotWaitForTheDisk() {
        String asset = "/assets/" + scene.substring("/scenes/".length());
        server.put(cloud + "?durable=false", "{'mode':'points','positions':[0,0,0]}")
                .ok();
        server.patch(cloud + "?durable=false", "{'positions':[1,2,3]}").ok();
        server.put(asset + "?durable=false", TestImages.png(1, new int[] {-1})).ok();
        server.put(scene + "/nodes/a?durable=false", "{}").ok();
        server.patch(scene + "/nodes/a?durable=false", "{'position':[1,0,0]}").ok();
        server.post(scene + "/batch?durable=false", "{'ops':[{'op':'patch','id':'a','node':{'scale':2}}]}")
                .ok();

        assertThat(server.get(cloud).numbers("/positions")).containsExactly(1, 2, 3);
        assertThat(server.get(asset).status()).isEqualTo(200);
        assertThat(server.get(scene + "/nodes/a").numbers("/scale")).containsExactly(2, 2, 2);
        server.delete(cloud + "?durable=false").ok();
        assertThat(server.get(cloud).status()).isEqualTo(404);
        assertThat(server.put(cloud + "?durable=maybe", "{'positions':[]}").text())
                .contains("422", "durable");
    }

    @Test
    void aCloudAndAPoseShareARevision() {
        long first = batch("{'op':'putMesh','id':'cloud','mesh':{'mode':'points','positions':[0,0,0]}},"
                        + "{'op':'create','node':{'id':'lidar','mesh':{'id':'cloud'}}}")
                .revision();
        long second = batch("{'binary':'"
                        + base64(new Bytes("DIOM").u32(0, 0, 1, 0, -1).f32(0, 2, 0))
                        + "','id':'cloud','op':'putMesh'},{'op':'patch','id':'lidar','node':{'position':[5,0,0]}}")
                .revision();

        assertThat(second).isEqualTo(first + 1);
        assertThat(server.get(scene).numbers("/bounds/max")).containsExactly(5, 2, 0);
        assertThat(server.get(scene + "?revision=" + first).numbers("/bounds/max"))
                .containsExactly(0, 0, 0);

        batch("{'op':'putMesh','id':'spare','mesh':{'positions':[]}},{'op':'deleteMesh','id':'cloud'}")
                .refused(409, "/ops/1/id", "lidar");
        assertThat(server.get(scene + "/meshes").each("id")).containsExactly("cloud");
        batch("{'op':'delete','id':'lidar'},{'op':'deleteMesh','id':'cloud'}").ok();
        assertThat(server.get(scene + "/meshes").each("id")).isEmpty();
    }

    @Test
    void aBadOperationOnAMeshIsPointedAt() {
        batch("{'op':'putMesh','id':'m'}").refused(422, "/ops/0", "'mesh' or 'binary'");
        batch("{'op':'putMesh','mesh':{'positions':[]}}").refused(422, "/ops/0", "'id'");
        batch("{'op':'putMesh','id':'m','mesh':{}}").refused(422, "/ops/0/mesh", "positions");
        batch("{'op':'putMesh','id':'m','mesh':{'positions':[1,2]}}")
                .refused(422, "/ops/0/mesh/positions", "3 numbers");
        batch("{'op':'putMesh','id':'m','mesh':{'positions':[1,null]}}")
                .refused(422, "/ops/0/mesh/positions/1", "number");
        batch("{'op':'putMesh','id':'m','mesh':{'positions':[]},'node':{}}").refused(422, "/ops/0/node", "no place");
        batch("{'op':'putMesh','id':'m','binary':'AAAA'}").refused(422, "/ops/0/binary", "DIOM");
        batch("{'op':'putMesh','id':'m','binary':'" + base64(new Bytes("DIOM").u32(0, 0, 9, 0, -1)) + "'}")
                .refused(400, "/ops/0/binary", "ends too soon");
        batch("{'op':'patch','id':'m','mesh':{'positions':[]}}").refused(422, "/ops/0/mesh", "putMesh");
        batch("{'op':'deleteMesh','id':'m'}").refused(404, "/ops/0/id", "no mesh");
    }

    @Test
    void everyByteOfColourIsSrgbAndIsStoredExactly() {
        int[] greys = IntStream.range(0, 256).map(code -> code * 0x01010101).toArray();
        long whole = server.put(
                        cloud,
                        new Bytes("DIOM")
                                .u32(0, SRGB_BYTES, 256, 0, -1)
                                .f32(new float[3 * 256])
                                .u32(greys)
                                .toArray())
                .revision();
        double[] colors = server.get(cloud).numbers("/colors");
        for (int code = 0; code < 256; code++) {
            double encoded = code / 255.0;
            double linear = code <= 10 ? encoded / 12.92 : Math.pow((encoded + 0.055) / 1.055, 2.4);
            assertThat(colors[4 * code + 1]).isCloseTo(linear, within(1e-6));
            assertThat(colors[4 * code + 3]).isCloseTo(encoded, within(1e-6));
        }

        // The change starts in the middle of a colour.
        greys[100] = 0x10203064;
        long changed = server.put(
                        cloud,
                        new Bytes("DIOM")
                                .u32(0, 2 | SRGB_BYTES, 256, 0, -1)
                                .f32(new float[3 * 256])
                                .u32(greys)
                                .toArray())
                .revision();
        double[] later = server.get(cloud).numbers("/colors");
        server.delete(cloud).ok();

        assertThat(server.get(cloud + "?revision=" + whole).numbers("/colors")).isEqualTo(colors);
        assertThat(server.get(cloud + "?revision=" + changed).numbers("/colors"))
                .isEqualTo(later)
                .isNotEqualTo(colors);
    }

    @Test
    void aLargeCloudIsKeptAndServedCompactlyAsItWasSent() {
        Random random = new Random(1);
        int points = 100_000;
        float[] positions = new float[3 * points];
        IntStream.range(0, positions.length).forEach(i -> positions[i] = random.nextFloat());
        int[] colors = random.ints(points).toArray();
        byte[] sent = new Bytes("DIOM")
                .u32(0, 2 | SRGB_BYTES, points, 0, -1)
                .f32(positions)
                .u32(colors)
                .toArray();
        server.put(cloud, sent).ok();
        long shown = server.put(scene + "/nodes/a", "{'mesh':{'id':'cloud'}}").revision();
        String content = scene + "/content/meshes/"
                + server.get(scene + "/meshes").each("hash").get(0) + "?revision=" + shown;
        server.put(cloud, "{'mode':'points','positions':[0,0,0],'colors':[0.5,0.5,0.5,1]}")
                .ok();

        assertThat(server.get(content + "&format=compact").bytes()).isEqualTo(sent);
        assertThat(server.get(content + "&format=binary").bytes()).hasSize(24 + 32 * points);
        assertThat(server.get(cloud + "?format=compact").bytes())
                .isEqualTo(server.get(cloud + "?format=binary").bytes());
    }

    @Test
    void pointsThatAreNotFiniteGoWithAllTheirAttributes() {
        server.put(
                        cloud,
                        new Bytes("DIOM")
                                .u32(0, 1 | 4 | SRGB_BYTES, 4, 0, 3)
                                .f32(NAN, 0, 0, 1, 1, 1, 0, Float.POSITIVE_INFINITY, 0, 3, 3, 3)
                                .f32(NAN, NAN, NAN, 1, 0, 0, 0, 0, 0, 0, 1, 0)
                                .u32(0, 0xFF0000FF, 0, 0xFF00FF00)
                                .f32(0, 0, 0.25f, 0.25f, 0, 0, 0.5f, 0.5f)
                                .toArray())
                .ok();

        Answer mesh = server.get(cloud);
        assertThat(mesh.numbers("/positions")).containsExactly(1, 1, 1, 3, 3, 3);
        assertThat(mesh.numbers("/normals")).containsExactly(1, 0, 0, 0, 1, 0);
        assertThat(mesh.numbers("/colors")).containsExactly(1, 0, 0, 1, 0, 1, 0, 1);
        assertThat(mesh.numbers("/uvs")).containsExactly(0.25, 0.25, 0.5, 0.5);
        assertThat(mesh.json().get("activeCount").asInt()).isEqualTo(1);
    }

    @Test
    void inJsonALostPointIsNull() {
        server.put(
                        cloud,
                        "{'positions':[null,null,null, 1,1,1, 2,2,2],'colors':[0,0,0, 1,0,0, 0,0,1],'indices':[2,0,1],'mode':'points'}")
                .ok();
        server.patch(cloud, "{'append':{'positions':[4,null,0, 5,5,5],'colors':[0,0,0, 0,1,0],'indices':[2,3]}}")
                .ok();

        Answer mesh = server.get(cloud);
        assertThat(mesh.numbers("/positions")).containsExactly(1, 1, 1, 2, 2, 2, 5, 5, 5);
        assertThat(mesh.numbers("/colors")).containsExactly(1, 0, 0, 0, 0, 1, 0, 1, 0);
        assertThat(mesh.numbers("/indices")).containsExactly(1, 0, 2);

        server.put(cloud, "{'mode':'points','positions':[null,0,0]}").ok();
        assertThat(server.get(cloud).numbers("/positions")).isEmpty();
    }

    @Test
    void whatElseIsNotFiniteIsRefused() {
        server.put(cloud, "{'mode':'lines','positions':[0,0,0, 1,1e999,0]}").refused(422, "/positions/4", "finite");
        server.put(
                        cloud,
                        new Bytes("DIOM")
                                .u32(0, 4, 2, 0, -1)
                                .f32(NAN, 0, 0, 1, 1, 1, 0, 0, 0, NAN)
                                .toArray())
                .refused(422, "/uvs/3", "finite");
        server.put(cloud, "{'mode':'points','positions':[null,0,0, 1,1,1],'colors':[1,1,1]}")
                .refused(422, "/colors", "2 vertices");
    }

    private Answer batch(String ops) {
        return server.post(scene + "/batch", "{'ops':[" + ops + "]}");
    }

    private static String base64(Bytes bytes) {
        return Base64.getEncoder().encodeToString(bytes.toArray());
    }
}
