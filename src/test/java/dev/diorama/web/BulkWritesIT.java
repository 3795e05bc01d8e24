package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BulkWritesIT extends Scenario {
    @Test
    void aBatchRunsInOrderAsOneRevision() {
        long before = create("[{'id':'old'},{'id':'kept'}]");
        Answer answer = batch("""
                {'op':'create','id':'a','node':{'position':[1,0,0]}},
                {'op':'put','node':{'id':'b','parent':'a','children':[{'name':'unnamed'}]}},
                {'op':'patch','id':'kept','node':{'parent':'b','translateBy':[0,1,0]}},
                {'op':'delete','id':'old'},
                {'op':'create','node':{'id':'old','name':'again'}}""");

        assertThat(answer.expect(200).revision())
                .isGreaterThan(before)
                .isEqualTo(api.get(scene).revision());
        assertJson(answer.json().get("ids"), "['a','b','" + ids("name=unnamed").get(0) + "','old']");
        assertNumbers(node("kept").at("/world/position"), 1, 1, 0);
        assertThat(node("old").get("name").asString()).isEqualTo("again");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'op':'delete','id':'nobody'}                        | 404 | /ops/4/id            | 'nobody'
            {'op':'patch','id':'c','node':{}}                    | 404 | /ops/4/id            | 'c'
            {'op':'create','id':'new','node':{}}                 | 409 | /ops/4/id            | 'new'
            {'op':'create','node':{'id':'new'}}                  | 409 | /ops/4/node/id       | 'new'
            {'op':'put','id':'a/b','node':{}}                    | 422 | /ops/4/id            | cannot be an id
            {'op':'patch','id':'new','node':{'parent':'a'}}      | 409 | /ops/4/node/parent   | cycle
            {'op':'patch','id':'a','node':{'material':{'x':1}}}  | 422 | /ops/4/node/material/x | 'a'
            {'op':'put','id':'a','node':{'mesh':{'id':'none'}}}  | 422 | /ops/4/node/mesh/id  | 'none'
            {'op':'put','id':'a','node':{'id':'b'}}              | 422 | /ops/4/node/id       | cannot change
            {'op':'update','id':'a','node':{}}                   | 422 | /ops/4/op            | 'update'
            {'op':'patch','node':{}}                             | 422 | /ops/4               | 'id'
            {'op':'delete','id':'a','node':{}}                   | 422 | /ops/4/node          | delete
            """)
    void aRefusedOperationUndoesThoseBeforeIt(String op, int status, String pointer, String word) {
        create("[{'id':'a'," + BOX + "},{'id':'b','children':[{'id':'c'," + BOX + "}]},{'id':'d'}]");
        changingNothing(() -> batch("""
                {'op':'create','node':{'id':'new','position':[4,0,0]}},
                {'op':'patch','id':'a','node':{'parent':'new','scale':3,'material':{'color':'#ff0000'}}},
                {'op':'delete','id':'b'},
                {'op':'put','id':'d','node':{'name':'replaced'}},""" + op)).refused(status, pointer, word);
        assertThat(api.get(scene + "/draw-list").each("node")).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void transformsWriteOnlyTheArraysGiven() {
        create("[{'id':'a','scale':2},{'id':'b','parent':'a','matrix':[3,0,0,0,0,3,0,0,0,0,3,0,9,9,9,1]}]");
        api.post(
                        scene + "/transforms?durable=false",
                        "{'ids':['a','b'],'positions':[1,0,0,0,1,0],'rotations':[0,0,2,2,0,0,0,-7]}")
                .expect(200);

        assertNumbers(node("a").get("rotation"), 0, 0, HALF_ROOT, HALF_ROOT);
        assertNumbers(node("b").at("/world/position"), -1, 0, 0);
        assertNumbers(node("b").at("/world/scale"), 6, 6, 6);

        api.post(scene + "/transforms", "{'scales':[1,2,3,4,5,6],'ids':['a','a'],'positions':null}")
                .ok();
        assertNumbers(node("a").get("scale"), 4, 5, 6);
        assertNumbers(node("a").get("position"), 1, 0, 0);
    }

    @Test
    void transformsComeInBinaryAsDoublesOrFloats() {
        create("[{'id':'a'},{'id':'棚'}]");
        transforms(Bytes.poses(7, "a", "棚")
                        .f64(6200000.1, 0, 0, 1, 2, 3)
                        .f64(0, 0, 0, 1, 0, 5, 0, 0)
                        .f64(1, 1, 1, -1, 2, 3))
                .ok();
        assertJson(node("a").get("position"), "[6200000.1,0,0]");
        assertJson(node("棚").get("rotation"), "[0,1,0,0]");
        assertJson(node("棚").get("scale"), "[-1,2,3]");

        transforms(Bytes.poses(4 | 8, "a").f32(0.5f, 2, 4)).ok();
        assertJson(node("a").get("scale"), "[0.5,2,4]");
    }

    @Test
    void badBinaryTransformsChangeNothing() {
        create("[{'id':'a'},{'id':'b'}]");
        refused(Bytes.poses(1, "a", "b").f64(1, 2, 3)).refused(400, null, "ends too soon", "positions");
        refused(Bytes.poses(1 | 8, "a").f64(1, 2, 3)).refused(400, null, "12 bytes more");
        refused(Bytes.poses(64, "a")).refused(400, null, "flags");
        refused(new Bytes("DIOP").u32(1, -1)).refused(400, null, "ends too soon");
        refused(new Bytes("DIOP")).refused(400, null, "ends too soon");
        refused(Bytes.poses(1, "a", "b").f64(1, 2, 3, 4, Double.NaN, 6)).refused(422, "/positions/4", "'b'", "finite");
        refused(Bytes.poses(2, "a").f64(0, 0, 0, 0)).refused(422, "/rotations/0", "'a'", "zero");
        refused(Bytes.poses(1, "a", "c").f64(1, 2, 3, 4, 5, 6)).refused(404, "/ids/1", "'c'");
    }

    @Test
    void readersNeverSeeHalfAWriteAndWritersLoseNone() throws Exception {
        int writers = 3;
        int writes = 30;
        int nodes = 20;
        create(array(nodes, i -> "{'id':'n" + i + "'," + BOX + "}"));
        String step =
                "{'ops':" + array(nodes, i -> "{'op':'patch','id':'n" + i + "','node':{'translateBy':[1,0,0]}}") + "}";
        String doomed = step.replace("}}]}", "}},{'op':'delete','id':'nobody'}]}");
        Callable<List<Long>> writer = () -> IntStream.range(0, writes)
                .mapToObj(i -> {
                    api.post(scene + "/batch", doomed).expect(404);
                    return api.post(scene + "/batch", step).revision();
                })
                .toList();

        ExecutorService pool = Executors.newFixedThreadPool(writers);
        try {
            List<Future<List<Long>>> running =
                    Stream.generate(() -> pool.submit(writer)).limit(writers).toList();
            do {
                assertThat(distinctXs("/nodes", "/position/0")).hasSize(1);
                assertThat(distinctXs("/draw-list", "/world/12")).hasSize(1);
            } while (!running.stream().allMatch(Future::isDone));
            List<Long> revisions = new ArrayList<>();
            for (Future<List<Long>> done : running) {
                assertThat(done.get()).isSorted();
                revisions.addAll(done.get());
            }
            assertThat(revisions).doesNotHaveDuplicates();
        } finally {
            pool.shutdownNow();
        }
        assertThat(distinctXs("/nodes", "/position/0")).containsExactly(writers * writes);
    }

    private Set<Integer> distinctXs(String route, String pointer) {
        return api.get(scene + route)
                .json()
                .get("items")
                .valueStream()
                .map(item -> item.at(pointer).asInt())
                .collect(Collectors.toSet());
    }

    private Answer transforms(Bytes body) {
        return api.send("POST", scene + "/transforms", body.toArray());
    }

    private Answer refused(Bytes body) {
        return changingNothing(() -> transforms(body));
    }
}
