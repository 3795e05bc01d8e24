package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.TestServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The route behind the outliner. */
class OutlineIT {
    private static final TestServer SERVER = TestServer.shared();
    private static long first;

    @BeforeAll
    static void build() {
        first = SERVER.post("/scenes/outlined/nodes", """
                [{'id':'cart','visible':false,'children':[
                   {'id':'bed','name':'Flat Bed','children':[{'id':'ball','mesh':{'shape':'sphere'},'tags':['Cargo']}]},
                   {'id':'lamp','light':{'type':'point'}}]},
                 {'id':'eye','camera':{'fovYDeg':40}},
                 {'id':'gone'}]""").revision();
        SERVER.delete("/scenes/outlined/nodes/gone").ok();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                             | 2 | cart eye
            {'open':['bed','gone']}                        | 2 | cart eye
            {'open':['cart']}                              | 4 | cart bed lamp eye
            {'open':['cart','bed'],'offset':2,'limit':2}   | 5 | ball lamp
            {'offset':9}                                   | 2 | ""
            {'reveal':'ball','limit':2}                    | 5 | bed ball
            {'reveal':'gone'}                              | 2 | cart eye
            {'search':'CAR'}                               | 2 | cart ball
            {'search':'t b'}                               | 1 | bed
            {'kind':'camera'}                              | 1 | eye
            {'under':'cart'}                               | 3 | bed ball lamp
            {'under':'gone'}                               | 0 | ""
            """)
    void givesTheRowsAskedFor(String body, int total, String ids) {
        JsonNode outline = SERVER.post("/scenes/outlined/outline", body).json();
        assertThat(outline.get("total").asInt()).isEqualTo(total);
        assertThat(String.join(" ", outline.get("rows").findValuesAsString("id")))
                .isEqualTo(ids);
    }

    @Test
    void describesARowAndTheWayToIt() {
        JsonNode outline = SERVER.post("/scenes/outlined/outline", "{'reveal':'bed','limit':1}")
                .json();
        assertThat(outline.get("rows").get(0).toString().replace('"', '\''))
                .isEqualTo(
                        "{'id':'bed','name':'Flat Bed','kind':'group','depth':1,'childCount':1,'visible':true,'hidden':true}");
        assertThat(outline.get("revealed").toString()).isEqualTo("{\"row\":1,\"ancestors\":[\"cart\"]}");
    }

    @Test
    void readsThePast() {
        assertThat(SERVER.post("/scenes/outlined/outline?revision=" + first, "{}")
                        .json()
                        .get("total")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void theListOfScenesTellsWhetherOneExists() {
        assertThat(SERVER.get("/scenes?id=outlined").json().get("items").findValuesAsString("id"))
                .containsExactly("outlined");
        assertThat(SERVER.get("/scenes?id=404").json().get("items")).isEmpty();
    }
}
