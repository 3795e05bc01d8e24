package dev.diorama.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.web.Client;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One view of a field of solids, and the same with one more feature at a time. */
enum PictureScenes {
    PLAIN("400 solids on a floor, one light"),
    ALIASED("The same with `antialias=false`"),
    TEXTURED("All of it textured"),
    SUN_SHADOWS("Shadows of the sun"),
    TWO_LAYERS("Two panes before it all"),
    EIGHT_LAYERS("The solids blended"),
    GLASS("A pane of rough glass before it all"),
    EIGHT_LAMPS("8 lamps"),
    A_THOUSAND_LAMPS("1,000 lamps of range 3"),
    LAMP_SHADOWS("8 point lights with shadows"),
    ENVIRONMENT("The environment as the background");

    final String title;

    PictureScenes(String title) {
        this.title = title;
    }

    /** Returns the picture's address. The release, which has no such background, gets a colour. */
    String build(Client server, boolean isRelease) {
        String scene = Client.newScene();
        send(server, "PUT", scene, "{'shadows':" + (this == SUN_SHADOWS || this == LAMP_SHADOWS) + "}");
        send(
                server,
                "PUT",
                "/assets/noise",
                TestImages.png(
                        512,
                        new Random(1).ints(512 * 512).map(rgba -> rgba | 0xFF).toArray()));
        send(
                server,
                "PUT",
                "/assets/glass",
                TestGlb.textured()
                        .set("/nodes", "[{mesh: 0}]")
                        .set("/materials/0", """
            {pbrMetallicRoughness: {metallicFactor: 0, roughnessFactor: 0.2}, extensions: {KHR_materials_transmission: {transmissionFactor: 1}}}""")
                        .bytes());
        String solids = join(
                400,
                i -> "{'mesh':{'shape':'%s'},'position':[%d,0.5,%d]}"
                        .formatted(i % 2 == 0 ? "box" : "sphere", 3 * (i % 20) - 29, -3 * (i / 20)));
        send(
                server,
                "POST",
                scene + "/nodes",
                "{'material':{%s},'children':[{'mesh':{'shape':'plane','size':[130,130]}},{'material':{%s},'children':%s}]}"
                        .formatted(
                                this == TEXTURED ? "'texture':'noise'" : "",
                                this == EIGHT_LAYERS ? "'opacity':0.5,'doubleSided':true" : "",
                                solids));
        String more = switch (this) {
            case TWO_LAYERS ->
                "{'mesh':{'shape':'box','size':[9,9,0.1]},'position':[0,3,5],'material':{'opacity':0.2,'doubleSided':true}}";
            case GLASS -> "{'model':{'asset':'glass'},'position':[0,3,5],'scale':9}";
            case EIGHT_LAMPS, LAMP_SHADOWS -> join(8, i -> lamp(12 * (i % 2) - 6, -8 * (i / 2), 12));
            case A_THOUSAND_LAMPS -> join(1000, i -> lamp(2 * (i % 32) - 31, -2 * (i / 32), 3));
            default -> "{}";
        };
        send(server, "POST", scene + "/nodes", more);
        return scene + "/render.png?eye=0,3,7&target=0,0,-10&width=1280&height=720&antialias=" + (this != ALIASED)
                + (this == ENVIRONMENT && !isRelease ? "&background=environment" : "");
    }

    private static String lamp(int x, int z, int range) {
        return "{'light':{'type':'point','intensity':%d,'range':%d},'position':[%d,2,%d]}"
                .formatted(range, range, x, z);
    }

    private static String join(int count, IntFunction<String> node) {
        return IntStream.range(0, count).mapToObj(node).collect(Collectors.joining(",", "[", "]"));
    }

    /** Not held against api.yaml, which describes only this build. */
    static void send(Client server, String method, String path, byte[] body) {
        server.sendUnchecked(HttpRequest.newBuilder(URI.create(server.url("/api/v1" + path)))
                        .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                        .build())
                .ok();
    }

    private static void send(Client server, String method, String path, String json) {
        send(server, method, path, json.replace('\'', '"').getBytes(UTF_8));
    }
}
