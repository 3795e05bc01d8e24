package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Bodies that move with the clock. */
class RunningPhysicsIT extends PhysicsScenario {
    @BeforeEach
    void startRunning() {
        api.put(scene, "{'physics':{'running':true},'clock':{'speed':4}}").ok();
    }

    @AfterEach
    void delete() {
        api.delete(scene + "?purge=true").ok();
    }

    private static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }

    private void untilRestsAt(String id, double height) {
        until(() -> Math.abs(position(id).y - height) < 0.005 && velocity(id).length() + spin(id).length() == 0);
    }

    private static EventClient.Event next(EventClient events, String name) {
        return Stream.generate(events::next)
                .filter(event -> event.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aBodyFallsTellsOfItsLandingAndRestsUntilItsSupportGoes() {
        try (EventClient events = new EventClient(api, scene + "/events")) {
            add(
                    FLOOR,
                    "{'id':'shelf','position':[0,2,0]," + BOX + "}",
                    box("idle", 1, 5, 0.5, 0, "true"),
                    "{'id':'ball','position':[0,3.75,0],'mesh':{'shape':'sphere','radius':0.25},'body':{'mass':2}}");
            JsonNode contact = next(events, "contact").data();
            assertThat(contact.get("a").asString() + " " + contact.get("b").asString())
                    .isEqualTo("ball shelf");
            assertThat(Answer.numbers(contact.get("normal"))).containsExactly(new double[] {0, 1, 0}, within(1e-3));
            assertThat(Answer.numbers(contact.get("point"))).containsExactly(new double[] {0, 2.5, 0}, within(0.02));
            assertThat(contact.get("impulse").asDouble()).isCloseTo(2 * Math.sqrt(2 * G), withinPercentage(5));
            untilRestsAt("ball", 2.75);
            assertNumbers(node("idle").get("position"), 5, 0.5, 0);

            long rested = api.get(scene).revision();
            Awaitility.await()
                    .during(Duration.ofMillis(200))
                    .until(() -> api.get(scene).revision() == rested);
            api.delete(path("shelf")).ok();
            assertThat(next(events, "contact").data().get("b").asString()).isEqualTo("floor");
        }
    }

    @Test
    void writesToAMovingBodyAreNeverLost() {
        api.put(scene, "{'gravity':[0,0,0]}").ok();
        add(box("probe", 1, 0, 0, 0, "{'mass':1,'velocity':[0,1,0]}"));
        for (int turn = 1; turn <= 15; turn++) {
            patch("probe", "{'position':[0,0," + turn + "]}").ok();
            api.post(scene + "/impulse?durable=false", "{'node':'probe','impulse':[1,0,0]}")
                    .ok();
            until(() -> position("probe").y > 0);
            assertThat(position("probe").z).isEqualTo(turn);
        }
        assertThat(velocity("probe").distance(15, 1, 0)).isLessThan(1e-9);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'physics':{'running':false}} | {'physics':{'running':true}}",
                "{'clock':{'speed':0}} | {'clock':{'speed':1}}"
            })
    void aPauseHoldsFromItsOwnRevisionOn(String pause, String resume) {
        add(box("stone", 1, 0, 0, 0, "true"));
        until(() -> position("stone").y < -1);
        long paused = api.put(scene, pause).revision();
        Awaitility.await()
                .during(Duration.ofMillis(200))
                .until(() -> api.get(scene).revision() == paused);
        double speed = velocity("stone").y;
        api.put(scene, resume).ok();
        until(() -> velocity("stone").y < speed);
    }

    @Test
    void whatAWriteOrAJointMovesPushesAndCarries() {
        add(
                FLOOR,
                "{'id':'ram','joint':{'type':'prismatic','axis':'x'},'position':[0,0.5,0]," + BOX + "}",
                box("crate", 0.4, 0.8, 0.3, 0, "true"),
                "{'id':'belt','position':[0,0.5,9],'mesh':{'shape':'box','size':[9,1,2]}}",
                box("parcel", 0.4, 0, 1.3, 9, "{'friction':2}"),
                "{'id':'cart','position':[0,0.5,-9],'mesh':{'shape':'box','size':[9,1,2]},'children':["
                        + box("cargo", 0.4, 0, 0.8, 0, "true") + "]}");
        untilRestsAt("crate", 0.2);
        untilRestsAt("parcel", 1.2);
        for (int turn = 1; turn <= 20; turn++) {
            double x = 0.05 * turn;
            api.post(scene + "/joints?durable=false", "{'values':{'ram':" + x + "}}")
                    .ok();
            api.post(
                            scene + "/transforms?durable=false",
                            "{'ids':['belt','cart'],'positions':[" + x + ",0.5,9," + x + ",0.5,-9]}")
                    .ok();
            until(() -> position("crate").x > x + 0.69 && position("parcel").x > x - 0.1);
        }
        untilRestsAt("parcel", 1.2);
        assertThat(position("parcel").x).isCloseTo(1, within(0.15));
        assertThat(position("cargo").x).as("a child goes with its parent, once").isCloseTo(1, within(0.04));
    }

    @Test
    void aControllerWakesABodyThatRests() {
        add(
                FLOOR,
                box("crate", 0.4, 2, 0.2, 0, "true"),
                "{'id':'ram'," + BOX
                        + ",'controllers':[{'type':'keyframes','path':'position','times':[0,2,4],'values':[[0,0.5,0],[3,0.5,0],[0,0.5,0]],'repeat':'wrap'}]}");
        until(() -> position("crate").x > 3.6);
    }

    @Test
    void aTrackerPushesABodyWhenItsFarTargetIsMoved() {
        add(
                FLOOR,
                "{'id':'aim','position':[0,0.5,900],'mesh':{'shape':'box'}}",
                "{'id':'boom','position':[0,0.5,0],'mesh':{'shape':'box','size':[0.4,0.9,4]},'controllers':[{'type':'track','target':'aim'}]}",
                box("crate", 0.4, 0.6, 0.3, 1.5, "true"));
        // In a scene of a few nodes, any write counts as a change of everything.
        create(array(40, i -> "{}"));
        untilRestsAt("crate", 0.2);
        // The first write is read together with the crate's last move, so it shows nothing.
        long turned = api.post(scene + "/transforms", "{'ids':['aim'],'positions':[1,0.5,900]}")
                .revision();
        Awaitility.await()
                .during(Duration.ofMillis(200))
                .until(() -> api.get(scene).revision() == turned);
        api.post(scene + "/transforms", "{'ids':['aim'],'positions':[900,0.5,900]}")
                .ok();
        until(() -> position("crate").x > 1);
    }

    @Test
    void aFaultyBodyIsToldOfAndStopsNoOther() {
        try (EventClient events = new EventClient(api, scene + "/events")) {
            add(
                    FLOOR,
                    "{'id':'flat','position':[5,2,0],'scale':[1,0,1]," + BOX + ",'body':true}",
                    box("crate", 1, 0, 1, 0, "true"));
            assertThat(next(events, "physicsFault").data().get("detail").asString())
                    .contains("'flat'", "scale of zero");
            untilRestsAt("crate", 0.5);
            patch("flat", "{'scale':1}").ok();
            untilRestsAt("flat", 0.5);
        }
    }

    @Test
    void whatFallsOffTheWorldIsStoppedInTheEnd() {
        api.put(scene, "{'gravity':[0,-1000,0]}").ok();
        add(box("stone", 1, 0, 0, 0, "true"));
        until(() -> position("stone").y < -100 && velocity("stone").length() == 0);
    }
}
