package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The clock's start and end. */
class ClockSpanIT {
    private final Client server = TestServer.shared();
    private final String scene = Client.newScene();

    @Test
    void byDefaultItIsTheSpanOfTheAnimations() {
        server.put(scene, "{}").ok();
        assertThat(span(scene)).isEqualTo("..");

        server.post(scene + "/nodes", "{'controllers':[{'type':'spin','axis':'y','degPerSecond':-4}]}")
                .ok();
        assertThat(span(scene)).isEqualTo("0..90");

        long one = keyframes("'times':[2,6]");
        assertThat(span(scene)).isEqualTo("2..6");

        keyframes("'times':[0,10],'speed':-0.5,'phase':12");
        keyframes("'times':[0,99],'speed':0");
        assertThat(span(scene)).isEqualTo("2..24");
        assertThat(span(scene + "?revision=" + one)).isEqualTo("2..6");
    }

    @Test
    void whatIsSetIsStoredAndOutlastsOtherChangesOfTheClock() {
        keyframes("'times':[2,6]");
        long set = server.put(scene, "{'clock':{'end':40}}").revision();
        server.put(scene, "{'clock':{'time':3,'speed':0}}").ok();
        assertThat(span(scene)).isEqualTo("2..40");
        assertThat(span(scene + "?revision=" + set)).isEqualTo("2..40");
        assertThat(span(server.get("/scenes?id=" + scene.substring("/scenes/".length()))
                        .json()
                        .at("/items/0")))
                .isEqualTo("2..40");

        String copy = Client.newScene();
        server.put(copy + "/document", server.get(scene + "/document").bytes()).ok();
        server.post(copy + "/nodes", keyed("'times':[1,3]")).ok();
        assertThat(span(copy)).isEqualTo("1..40");

        server.put(scene, "{'clock':{'start':40}}").refused(422, "/clock/start", "must come after");
        server.put(scene, "{'clock':{'start':10,'end':null}}").ok();
        assertThat(span(scene)).isEqualTo("10..");
        server.put(scene, "{'clock':{'start':null,'end':1}}").ok();
        assertThat(span(scene)).isEqualTo("0..1");
    }

    private long keyframes(String timing) {
        return server.post(scene + "/nodes", keyed(timing)).revision();
    }

    private static String keyed(String timing) {
        return "{'controllers':[{'type':'keyframes','path':'position','values':[[0,0,0],[1,0,0]]," + timing + "}]}";
    }

    private String span(String path) {
        return span(server.get(path).json());
    }

    private static String span(JsonNode summary) {
        return summary.at("/clock/start").asString("") + ".."
                + summary.at("/clock/end").asString("");
    }
}
