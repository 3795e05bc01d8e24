package dev.diorama.bench.load;

import dev.diorama.web.Client;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Thirty shapes that partly hide each other on a floor, before a calibrated camera of 640 × 480. */
final class Workbench {
    private static final List<String> SHAPES = List.of("box", "sphere", "torus", "cone", "capsule");

    private Workbench() {}

    /** Returns the address of its capture. */
    static String build(Client server, String name, boolean distorted) {
        Random random = new Random(1);
        StringJoiner nodes = new StringJoiner(",", "[", "]").add("{'mesh':{'shape':'plane','size':14}}");
        nodes.add(
                "{'id':'cam','position':[0,2,5],'lookAt':{'target':[0,0,0]},'camera':{'intrinsics':{'fx':420,'fy':420,'cx':319.5,'cy':239.5,'width':640,'height':480%s}}}"
                        .formatted(distorted ? ",'distortion':[-0.28,0.07,0,0,0]" : ""));
        for (int i = 0; i < 30; i++) {
            nodes.add("{'mesh':{'shape':'%s'},'position':[%s,0.5,%s]}"
                    .formatted(SHAPES.get(i % SHAPES.size()), random.nextDouble(-4, 4), random.nextDouble(-4, 2.5)));
        }
        server.post("/scenes/" + name + "/nodes", nodes.toString()).ok();
        return "/scenes/" + name + "/capture?camera=cam";
    }
}
