package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiltersIT {
    private static final TestServer API = TestServer.shared();
    private static final String SCENE = Client.newScene();

    @BeforeAll
    static void fill() {
        API.post(SCENE + "/nodes", """
            [{'id':'a','tags':['x','y'],'data':{'floor':2.0,'type':'door','fire':true,'size':[1,2],'a b':{'c':'10'}}},
             {'id':'b','tags':['x'],'data':{'floor':10,'type':'wall','fire':null,'serial':9007199254740993}},
             {'id':'c','data':{'floor':'2','serial':9007199254740992}}, {'id':'d','data':7}, {'id':'e'}]""").ok();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "data.floor=2|a", "data.floor=\"2\"|c", "data.floor!=2|b c", "data.floor>2|b", "data.floor>=2|a b",
                        "data.floor<1e1|a", "data.floor<=10|a b",
                "data.type=door|a", "data.type>door|b", "data.fire=true|a", "data.fire=null|b", "data.size=[1,2]|a",
                        "data.size.1=2|a", "data.a b.c=\"10\"|a",
                "data.serial=9007199254740993|b", "data=7|d", "data.floor>1;data.floor<3|a", "data.nothing!=1|''"
            })
    void conditionsOnData(String conditions, String ids) {
        assertThat(String.join(
                        " ", API.get(SCENE + "/nodes?" + where(conditions)).each("id")))
                .isEqualTo(ids);
    }

    @Test
    void filtersCombineAndPage() {
        Answer first = API.get(SCENE + "/nodes?limit=1&tag=x&" + where("data.floor>0"));

        assertThat(first.each("id")).containsExactly("a");
        assertThat(API.get(SCENE + "/nodes?tag=x&" + where("data.floor>0") + "&cursor="
                                + first.json().get("next").asString())
                        .each("id"))
                .containsExactly("b");
        assertThat(API.get(SCENE + "/nodes?tag=y&tag=x").each("id")).containsExactly("a");
        assertThat(API.get(SCENE + "/nodes?id=d&fields=id,data").json().get("items"))
                .isEqualTo(Answer.parse("[{'id':'d','data':7}]"));
    }

    @Test
    void aSlipIsNamed() {
        API.get(SCENE + "/nodes?" + where("floor=2")).refused(422, null, "data.floor=2");
        API.get(SCENE + "/nodes?" + where("data.floor==2")).refused(422, null, "data.floor=2");
        API.get(SCENE + "/nodes?" + where("data.fire>true")).refused(422, null, "a number or a text");
        API.get(SCENE + "/nodes?fields=id,dat").refused(422, null, "no field", "dat");
    }

    private static String where(String conditions) {
        return Stream.of(conditions.split(";", -1))
                .map(condition -> "where=" + URLEncoder.encode(condition, UTF_8))
                .collect(Collectors.joining("&"));
    }
}
