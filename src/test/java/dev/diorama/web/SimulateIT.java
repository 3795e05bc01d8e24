package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What {@code simulate} and {@code impulse} promise as requests. */
class SimulateIT extends PhysicsScenario {
    private void addHeap(int count) {
        add(FLOOR);
        List<String> shapes = List.of("box", "sphere", "cylinder", "cone");
        create(array(
                count,
                i ->
                        "{'id':'b%d','position':[%s,%s,%s],'rotation':[%d,1,2,3],'scale':[0.3,0.4,0.3],'mesh':{'shape':'%s'},'body':true}"
                                .formatted(
                                        i,
                                        0.55 * (i % 3),
                                        1 + 0.6 * Math.floorDiv(i, 9),
                                        0.55 * (i / 3 % 3),
                                        i % 7,
                                        shapes.get(i % 4))));
    }

    @Test
    void aBodyReadsBackWithItsDefaultsAndMerges() {
        add(box("crate", 1, 0, 0, 0, "true"));
        patch("crate", "{'body':{'mass':2}}").ok();
        patch("crate", "{'body':true}").ok();
        assertJson(
                node("crate").get("body"),
                "{'mass':2,'friction':0.5,'restitution':0,'collider':'auto','velocity':[0,0,0],'angularVelocity':[0,0,0]}");
        patch("crate", "{'body':false}").ok();
        assertThat(node("crate").has("body")).isFalse();
    }

    @Test
    void runsAgreeToTheLastDigitWithEachOtherThePastAndTheWrite() {
        addHeap(45);
        String request = "{'seconds':2,'dryRun':true}";
        long revision = api.get(scene).revision();
        CompletableFuture<String> other =
                CompletableFuture.supplyAsync(() -> simulate(request).ok().text());
        Answer first = changingNothing(() -> simulate(request).ok());
        assertThat(other.join()).isEqualTo(first.text());
        JsonNode written = run(2);
        assertThat(written.get("contacts")).isNotEmpty().isEqualTo(first.json().get("contacts"));
        assertThat(written.get("moved")).hasSize(45);
        for (JsonNode body : api.get(scene + "/nodes").json().get("items")) {
            if (body.has("body")) {
                JsonNode pose = first.json().get("poses").get(body.get("id").asString());
                assertThat(List.of(body.get("position"), body.get("rotation")))
                        .isEqualTo(List.of(pose.get("position"), pose.get("rotation")));
            }
        }
        assertThat(api.post(scene + "/simulate?revision=" + revision, request).text())
                .isEqualTo(first.text());
        api.post(scene + "/simulate?revision=" + revision, "{'seconds':2}").refused(422, null, "dryRun");
    }

    @Test
    void writesGoOnMeanwhileAndOnlyOneToAMovedBodyIsAConflict() {
        addHeap(45);
        add("{'id':'sign','position':[3,0.5,0]," + BOX + "}");
        JsonNode alone = simulate("{'seconds':3,'dryRun':true}").json();
        Answer undisturbed = whileWriting(
                () -> api.post(scene + "/simulate?revision=" + alone.get("revision"), "{'seconds':3,'dryRun':true}"),
                "sign");
        assertThat(undisturbed.json()).isEqualTo(alone);

        whileWriting(() -> simulate("{'seconds':1}"), "sign").ok();
        Vector3d before = position("b1");
        whileWriting(() -> simulate("{'seconds':3}"), "b44").refused(409, null, "'b44'", "written");
        assertThat(position("b1")).isEqualTo(before);
    }

    /** The node is moved again and again, from before the request until its answer. */
    private Answer whileWriting(Supplier<Answer> request, String id) {
        CompletableFuture<Answer> answer = CompletableFuture.supplyAsync(request);
        for (int turn = 0; !answer.isDone(); turn++) {
            api.post(
                            scene + "/transforms?durable=false",
                            "{'ids':['" + id + "'],'positions':[" + (2 + turn % 5) + ",0.5,0]}")
                    .ok();
        }
        return answer.join();
    }

    @Test
    void aRepeatedRequestGetsItsFirstAnswerAndTheClockIsLeftAlone() {
        api.put(scene, "{'clock':{'time':7,'speed':0}}").ok();
        add(FLOOR, box("crate", 1, 0, 3, 0, "true"));
        String first = api.post(scene + "/simulate", "{'seconds':0.5}", "Idempotency-Key", "k")
                .ok()
                .text();
        Vector3d position = position("crate");
        assertThat(api.post(scene + "/simulate", "{'seconds':0.5}", "Idempotency-Key", "k")
                        .text())
                .isEqualTo(first);
        api.post(scene + "/simulate", "{'seconds':0.5}", "If-Match", "\"1\"").expect(412);
        assertThat(position("crate")).isEqualTo(position);
        assertThat(api.get(scene).json().at("/clock/time").asDouble()).isEqualTo(7);
        assertThat(api.get(scene + "/revisions").json().at("/items/0/posesOnly").asBoolean())
                .isTrue();
    }

    @Test
    void namedNodesFallAloneWhetherOrNotTheyAreBodies() {
        add(box("hovering", 1, 0, 3, 0, "true"), "{'id':'vase','position':[0,6,0]," + BOX + "}");
        assertJson(simulate("{'untilRest':true,'nodes':['vase']}").json().get("moved"), "['vase']");
        assertThat(position("vase").distance(0, 4, 0)).isLessThan(0.01);
        assertThat(node("vase").has("body")).isFalse();
        simulate("{'untilRest':true,'nodes':['vase','urn']}").refused(404, "/nodes/1", "'urn'");
    }

    @Test
    void whatCannotMoveIsNamedInAWarningAndStandsFirm() {
        add(
                "{'id':'empty','body':true}",
                "{'id':'fan'," + BOX + ",'body':true,'controllers':[{'type':'spin','axis':[0,1,0],'degPerSecond':0}]}",
                box("crate", 0.5, 0, 1, 0, "true"));
        Answer answer = simulate("{'untilRest':true}");
        assertThat(answer.header("Diorama-Warnings")).contains("'empty'", "no solid geometry", "'fan'", "controllers");
        assertJson(answer.json().get("contacts"), "[['crate','fan']]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'mesh':{'id':'needle'} | degenerate
            'mesh':{'id':'dot'} | degenerate
            'mesh':{'shape':'box'},'scale':[1,0,1] | scale of zero
            'mesh':{'shape':'box'},'scale':1e-9 | 0.2 mm
            'mesh':{'shape':'sphere','radius':1e20} | 20 km
            'mesh':{'shape':'box','size':[1,1e-25,1]} | too thin
            'mesh':{'shape':'box'},'position':[1e25,0,0] | too far
            'mesh':{'shape':'box'},'scale':[1,2,3],'joint':{'type':'continuous'} | deform
            """)
    void whatCannotBeABodyIsRefusedByName(String node, String cause) {
        api.put(scene + "/meshes/needle", "{'positions':[0,0,0,1,1,1,2,2,2]}").ok();
        api.put(scene + "/meshes/dot", "{'positions':[1,1,1,1,1,1,1,1,1]}").ok();
        add(FLOOR, box("fine", 1, 5, 3, 0, "true"), "{'id':'odd'," + node + ",'body':true}");
        changingNothing(() -> simulate("{'seconds':1}")).refused(422, null, "'odd'", cause);
    }

    @Test
    void badRequestsNameTheirCause() {
        add(FLOOR, box("crate", 1, 0, 3, 0, "{'mass':1}"));
        for (String mass : List.of("0", "-1", "1e20", "1e-20")) {
            patch("crate", "{'body':{'mass':" + mass + "}}").refused(422, "/body/mass");
        }
        patch("crate", "{'body':{'velocity':[0,1e9,0]}}").refused(422, "/body/velocity/1");
        api.put(scene, "{'gravity':[0,1e9,0]}").refused(422, "/gravity/1");
        simulate("{}").refused(422, "", "seconds", "untilRest");
        simulate("{'seconds':-1}").refused(422, "/seconds");
        api.post(scene + "/impulse", "{'node':'floor','impulse':[1,0,0]}").refused(422, "/node", "no body");
        api.post(scene + "/impulse", "{'node':'ghost','impulse':[1,0,0]}").refused(404, "/node");
        changingNothing(() -> api.post(scene + "/impulse", "{'node':'crate','impulse':[1e9,0,0]}"))
                .refused(422, "/impulse", "1.00 kg");
    }

    @Test
    void extremeScenesAreSimulatedOrRefusedAndStayReadable() {
        Random random = new Random(18);
        List<String> meshes = List.of(
                "'shape':'box'",
                "'shape':'sphere'",
                "'shape':'cone'",
                "'shape':'plane'",
                "'shape':'torus'",
                "'shape':'cylinder'",
                "'id':'sheet'");
        putSheet("sheet", 1, 2);
        DoubleSupplier size = () -> Math.pow(10, random.nextInt(7) - 3) * (random.nextInt(5) == 0 ? -1 : 1);
        int simulated = 0;
        for (int round = 0; round < Integer.getInteger("physics.rounds", 12); round++) {
            api.put(scene, "{'gravity':[0," + size.getAsDouble() + ",0]}").ok();
            add("{'id':'all','children':"
                    + array(
                            5,
                            i -> "{'mesh':{%s},'hollow':%s,'scale':[%s,%s,%s],'rotation':[%d,1,0,2],'body':%s}"
                                    .formatted(
                                            meshes.get(random.nextInt(meshes.size())),
                                            i == 0,
                                            size.getAsDouble(),
                                            size.getAsDouble(),
                                            size.getAsDouble(),
                                            random.nextInt(3),
                                            i < 2
                                                    ? "false"
                                                    : "{'collider':'hull','mass':1e%d,'friction':%d,'restitution':%d,'velocity':[%s,0,0],'angularVelocity':[0,%s,9]}"
                                                            .formatted(
                                                                    random.nextInt(16) - 6,
                                                                    random.nextInt(11),
                                                                    random.nextInt(2),
                                                                    size.getAsDouble(),
                                                                    size.getAsDouble())))
                    + "}");
            Answer answer = simulate("{'seconds':0.1}");
            assertThat(answer.status()).as(answer.text()).isIn(200, 422);
            simulated += answer.status() == 200 ? 1 : 0;
            api.put(scene + "/document", api.get(scene + "/document").ok().bytes())
                    .ok();
            api.delete(path("all")).ok();
        }
        assertThat(simulated).isGreaterThan(5);
    }

    @Test
    void aHeapInOnePlaceIsRefusedBeforeItFillsTheMemory() {
        create(array(2500, i -> "{" + BOX + ",'body':true}"));
        simulate("{'seconds':1}").refused(413, null, "overlap");
    }
}
