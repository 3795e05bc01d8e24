package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import tools.jackson.databind.JsonNode;

/** A scene with rigid bodies. The top of its floor is at a height of 0. */
abstract class PhysicsScenario extends Scenario {
    static final double G = 9.81;
    static final double STEP = 1.0 / 240;
    static final String FLOOR = "{'id':'floor','position':[0,-0.5,0],'mesh':{'shape':'box','size':[100,1,100]}}";

    void add(String... nodes) {
        create("[" + String.join(",", nodes) + "]");
    }

    static String box(String id, double size, double x, double y, double z, String body) {
        return "{'id':'%s','position':[%s,%s,%s],'mesh':{'shape':'box','size':%s},'body':%s}"
                .formatted(id, x, y, z, size, body);
    }

    Answer simulate(String request) {
        return api.post(scene + "/simulate", request);
    }

    JsonNode run(double seconds) {
        return simulate("{'seconds':" + seconds + "}").json();
    }

    JsonNode settle() {
        JsonNode result = simulate("{'untilRest':true}").json();
        assertThat(result.get("atRest").asBoolean()).as("at rest: %s", result).isTrue();
        return result;
    }

    Vector3d position(String id) {
        return new Vector3d(api.get(path(id)).numbers("/world/position"));
    }

    Vector3d velocity(String id) {
        return new Vector3d(api.get(path(id)).numbers("/body/velocity"));
    }

    Vector3d spin(String id) {
        return new Vector3d(api.get(path(id)).numbers("/body/angularVelocity"));
    }

    double bottom(String id) {
        return api.get(path(id)).numbers("/world/bounds/min")[1];
    }

    /** A closed mesh of a round cup that stands on the origin, with a wall and a base of a tenth of its radius. */
    void putCup(String mesh, double radius, double height) {
        double wall = radius / 10;
        double[][] profile = {
            {0, 0}, {radius, 0}, {radius, height}, {radius - wall, height}, {radius - wall, wall}, {0, wall}
        };
        int sides = 24;
        List<Double> positions = new ArrayList<>();
        List<Integer> indices = new ArrayList<>();
        for (int ring = 0; ring < profile.length; ring++) {
            for (int side = 0; side < sides; side++) {
                double angle = 2 * Math.PI * side / sides;
                positions.addAll(List.of(
                        profile[ring][0] * Math.cos(angle), profile[ring][1], profile[ring][0] * Math.sin(angle)));
                int here = ring * sides + side;
                int next = ring * sides + (side + 1) % sides;
                if (ring + 1 < profile.length) {
                    indices.addAll(List.of(here, here + sides, next, next, here + sides, next + sides));
                }
            }
        }
        api.put(scene + "/meshes/" + mesh, "{'positions':" + positions + ",'indices':" + indices + "}")
                .ok();
    }

    /** A square of triangles at a height of 0, with no thickness. */
    void putSheet(String mesh, double size, int cells) {
        int row = cells + 1;
        String positions = array(
                row * row,
                i -> (size * (i % row) / cells - size / 2) + ",0," + (size * Math.floorDiv(i, row) / cells - size / 2));
        String indices = array(cells * cells, i -> {
            int at = i / cells * row + i % cells;
            return at + "," + (at + row) + "," + (at + 1) + "," + (at + 1) + "," + (at + row) + "," + (at + row + 1);
        });
        api.put(scene + "/meshes/" + mesh, "{'positions':" + positions + ",'indices':" + indices + "}")
                .ok();
    }
}
