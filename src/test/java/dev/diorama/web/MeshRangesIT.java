package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MeshRangesIT extends Scenario {
    private final String mesh = scene + "/meshes/trail";

    @Test
    void aTrailGrowsFromNothingAndEveryStepStaysInHistory() {
        api.put(mesh, "{'mode':'lineStrip','positions':[]}").ok();
        create("{'id':'n','mesh':{'id':'trail'}}");
        long[] revisions = IntStream.range(0, 4)
                .mapToLong(i -> api.patch(mesh, "{'append':{'positions':[%d,0,0],'colors':[1,0,0,0.5]}}".formatted(i))
                        .revision())
                .toArray();
        assertBounds(node("n").at("/world/bounds"), 0, 0, 0, 3, 0, 0);
        api.patch(mesh, "{'replace':{'start':1,'positions':[1,7,0]}}").ok();
        long last = api.patch(mesh, "{'replace':{'start':3,'colors':[0,1,0,1]},'activeCount':2}")
                .revision();
        assertBounds(node("n").at("/world/bounds"), 0, 0, 0, 1, 7, 0);
        JsonNode newest = api.get(mesh).json();
        assertNumbers(newest.get("positions"), 0, 0, 0, 1, 7, 0, 2, 0, 0, 3, 0, 0);
        api.patch(mesh, "{'positions':[1,1,1],'colors':null,'activeCount':null}")
                .ok();
        assertThat(api.get(mesh + "?revision=" + last).json()).isEqualTo(newest);
        assertNumbers(api.get(mesh + "?revision=" + revisions[1]).json().get("positions"), 0, 0, 0, 1, 0, 0);
    }

    @Test
    void appendedIndicesCountFromTheMeshsFirstVertex() {
        api.put(mesh, "{'positions':[0,0,0,1,0,0,0,1,0],'indices':[0,1,2]}").ok();
        api.patch(mesh, "{'append':{'positions':[1,1,0],'indices':[1,3,2]}}").ok();
        assertNumbers(api.get(mesh).json().get("indices"), 0, 1, 2, 1, 3, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'append':{'positions':[1,2,3]}                          | /append           | need them too
            'append':{'positions':[1,2],'colors':[1,1,1]}           | /append/positions | 3 numbers
            'append':{'positions':[1,2,3],'colors':[1,1,1,1]}       | /append/colors    | 3 numbers
            'append':{'indices':[0]}                                | /append/indices   | no indices
            'replace':{'positions':[1,2,3]}                         | /replace          | start
            'replace':{'start':3,'positions':[1,2,3]}               | /replace/start    | past the end
            'replace':{'start':1,'colors':[1,1,1,1,1,1]}            | /replace/colors   | within the mesh
            'replace':{'start':0,'uvs':[0,0]}                       | /replace/uvs      | no uvs
            """)
    void aRangeThatDoesNotFitIsRefused(String range, String pointer, String words) {
        api.put(mesh, "{'mode':'points','positions':[0,0,0,1,1,1],'colors':[1,0,0,0,1,0]}")
                .ok();
        changingNothing(() -> api.patch(mesh, "{" + range + "}")).refused(422, pointer, words);
    }
}
