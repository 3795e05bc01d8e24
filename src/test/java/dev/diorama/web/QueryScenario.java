package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** A scenario that asks spatial queries. */
abstract class QueryScenario extends Scenario {
    /** From +Z, 100 pixels a metre, with the origin at pixel (500, 500). */
    static final String FRONT = "eye=0,0,20&target=0,0,0&orthoHeight=10.01&width=1001&height=1001";

    /** A ray that starts at z = 10 and runs down that axis. */
    static String ray(double x, double y) {
        return "'origin':[" + x + "," + y + ",10],'direction':[0,0,-2]";
    }

    /** {@code route} may have a query, and {@code fields} are the body without its braces. */
    Answer ask(String route, String fields) {
        return api.post(scene + "/" + route, "{" + fields + "}");
    }

    JsonNode cast(String query, String fields) {
        return ask("raycast" + query, fields).json().required("hits");
    }

    JsonNode pick(int x, int y, String view) {
        return api.get(scene + "/pick?x=" + x + "&y=" + y + "&" + view).json().required("hits");
    }

    static List<String> nodesOf(JsonNode hits) {
        return hits.valueStream().map(hit -> hit.required("node").asString()).toList();
    }

    static void assertHit(JsonNode hits, String node, double... point) {
        assertThat(nodesOf(hits)).containsExactly(node);
        assertThat(Answer.numbers(hits.get(0).get("point"))).containsExactly(point, within(1e-6));
    }
}
