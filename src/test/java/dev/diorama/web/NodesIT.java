package dev.diorama.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class NodesIT extends Scenario {
    @Test
    void theFirstNodeCreatesTheScene() {
        Answer created = post("{'id':'crate'," + BOX + ",'position':[0,0.5,0]}").expect(201);

        assertJson(created.json().get("ids"), "['crate']");
        assertThat(created.response().uri().resolve(created.header("Location")).getPath())
                .isEqualTo("/api/v1" + path("crate"));
        assertJson(node("crate"), """
                {'id':'crate','parent':null,'position':[0,0.5,0],'rotation':[0,0,0,1],'scale':[1,1,1],'visible':true,
                 'mesh':{'shape':'box'},'children':[],
                 'world':{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0.5,0,1],'position':[0,0.5,0],'rotation':[0,0,0,1],
                          'scale':[1,1,1],'trsExact':true,'bounds':{'min':[-0.5,0,-0.5],'max':[0.5,1,0.5]}}}""");
    }

    @Test
    void nodesNestAndComeInAnyOrder() {
        JsonNode ids = post("""
                [{'id':'hand','parent':'arm','position':[0,0,1]},
                 {'id':'robot','position':[1,0,0],'children':[{'id':'arm','position':[0,1,0]},{'name':'head'}]}]""").json().get("ids");

        String head = ids.get(3).asString();
        assertJson(ids, "['hand','robot','arm','" + head + "']");
        assertJson(node("robot").get("children"), "['arm','" + head + "']");
        assertThat(node(head).get("name").asString()).isEqualTo("head");
        assertNumbers(node("hand").at("/world/position"), 1, 1, 1);
        assertThat(node("robot").at("/world/bounds").isNull()).isTrue();
    }

    @Test
    void putReplacesAllButTheChildren() {
        api.put(path("shelf"), "{}").expect(201);
        api.put(path("a"), "{'parent':'shelf','name':'old','scale':2," + BOX + ",'children':[{'id':'b'}]}")
                .expect(201);
        api.put(path("a"), "{'position':[1,2,3]}").expect(200);

        assertJson(((ObjectNode) node("a")).without("world"), """
                {'id':'a','parent':null,'position':[1,2,3],'rotation':[0,0,0,1],'scale':[1,1,1],'visible':true,
                 'children':['b']}""");
        assertNumbers(node("b").at("/world/position"), 1, 2, 3);
    }

    @Test
    void deletionTakesTheSubtreeAndShrinksTheBounds() {
        create("{'id':'a'," + BOX + ",'children':[{'id':'b','children':[{'id':'c','position':[9,0,0]," + BOX + "}]}]}");
        api.delete(path("b")).ok();

        assertThat(ids("")).containsExactly("a");
        assertBounds(node("a").at("/world/bounds"), -0.5, -0.5, -0.5, 0.5, 0.5, 0.5);
        api.get(path("c")).refused(404, null, "'c'");
        api.delete(path("b")).refused(404, null, "'b'");
        patch("b", "{}").refused(404, null, "'b'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'name':'Kiste <b>№1</b> 📦','tags':['red','重い']",
                "'data':{'a':[1,2.5,null,{'b':null}],'big':123456789012345678901234567890,'text':'a\\\\b\\u0000'}",
                "'data':'text'",
                "'data':false",
                "'data':['cut \\ud83d','\\ud83d here','\\udce6']",
                "'position':[500000.123456789,6200000.1,1e-9],'scale':[-2,0,0.1]",
                "'rotation':[0.5,-0.5,0.5,-0.5]",
                "'matrix':[1,0,0,0,0.5,1,0,0,0,0,-2,0,7,8,9,1]",
                "'visible':false,'cull':'never'",
                "'mesh':{'shape':'box','size':[1,2,3]}",
                "'mesh':{'shape':'sphere','radius':2}",
                "'mesh':{'shape':'capsule','radius':0.1,'height':2}",
                "'mesh':{'shape':'torus','radius':2,'tube':0.5}",
                "'mesh':{'shape':'arrow','length':2,'radius':0.1}",
                "'mesh':{'shape':'grid','size':[4,2],'divisions':4}",
                "'material':{'color':'#A0b0C0','metallic':1,'roughness':0.25,'emissive':[2,0.5,0],'opacity':0.5}",
                "'material':{'color':[0.1,0.2,0.3,0.4],'unlit':true,'doubleSided':false,'wireframe':true}",
                "'material':{'pointSize':4,'lineWidth':1.5,'alphaMode':'mask'}",
                "'camera':{'fovYDeg':35,'near':0.1,'far':100}",
                "'camera':{'orthoHeight':4,'near':-1}",
                "'camera':{'intrinsics':{'fx':500,'fy':400,'cx':300.5,'cy':260,'width':640,'height':480},'axes':'opencv'}",
                "'light':{'type':'directional','color':'#ffeedd','intensity':2}",
                "'light':{'type':'spot','color':[1,1,2],'intensity':9,'range':5,'innerConeDeg':10,'outerConeDeg':20}"
            })
    void whatIsWrittenReadsBackAndCanBePutBack(String fields) {
        create("{'id':'top','eulerDeg':[10,20,30],'children':[{'id':'a'," + fields + ",'children':[{'id':'b'}]}]}");
        Answer read = api.get(path("a"));

        Answer.parse("{" + fields + "}")
                .properties()
                .forEach(field -> assertThat(read.json().get(field.getKey())).isEqualTo(field.getValue()));
        api.put(path("a"), read.bytes()).expect(200);
        assertThat(api.get(path("a")).text()).isEqualTo(read.text());
    }

    @Test
    void aPatchMergesAndNullRemoves() {
        create("""
                {'id':'a','name':'old','tags':['x','y'],'position':[1,2,3],'scale':2,'visible':false,
                 'data':{'keep':1,'drop':2,'deep':{'a':1,'b':2},'list':[1,2]},
                 'material':{'color':'#ff0000','roughness':0.2},'light':{'type':'point','range':4}}""");
        patch("a", """
                {'name':null,'tags':['z'],'scale':null,'visible':null,
                 'data':{'drop':null,'deep':{'b':3},'list':[9]},
                 'material':{'roughness':null,'unlit':true},'light':{'intensity':5}}""").ok();

        assertJson(((ObjectNode) node("a")).without(List.of("world", "children", "parent", "rotation")), """
                {'id':'a','tags':['z'],'position':[1,2,3],'scale':[1,1,1],'visible':true,
                 'data':{'keep':1,'deep':{'a':1,'b':3},'list':[9]},'material':{'color':'#ff0000','unlit':true},
                 'light':{'type':'point','color':'#ffffff','intensity':5,'range':4}}""");

        patch("a", "{'data':null,'material':null,'light':null,'tags':null}").ok();
        assertThat(node("a").propertyNames()).doesNotContain("data", "material", "light", "tags");
        patch("a", "{'data':{'gone':null,'new':{'gone':null}}}").ok();
        assertJson(node("a").get("data"), "{'new':{}}");
    }

    @Test
    void aNewKindOfMeshOrProjectionReplacesTheOldKindsFields() {
        api.put(scene + "/meshes/m", "{'positions':[0,0,0,1,0,0,0,1,0]}").ok();
        create("{'id':'a','mesh':{'shape':'cylinder','radius':2,'height':3},'camera':{'fovYDeg':30,'near':1}}");

        assertJson(patched("mesh", "{'height':5}"), "{'shape':'cylinder','radius':2,'height':5}");
        assertJson(patched("mesh", "{'shape':'sphere'}"), "{'shape':'sphere'}");
        assertJson(patched("mesh", "{'id':'m'}"), "{'id':'m'}");
        assertJson(patched("mesh", "{'id':null,'shape':'box','size':2}"), "{'shape':'box','size':2}");
        assertJson(patched("mesh", "{'id':'m','shape':null,'size':null}"), "{'id':'m'}");
        assertJson(patched("camera", "{'orthoHeight':2}"), "{'orthoHeight':2,'near':1}");
        patched("camera", "{'intrinsics':{'fx':1,'fy':2,'cx':3,'cy':4,'width':5,'height':6}}");
        assertJson(
                patched("camera", "{'intrinsics':{'cx':0},'near':null}"),
                "{'intrinsics':{'fx':1,'fy':2,'cx':0,'cy':4,'width':5,'height':6}}");
    }

    private JsonNode patched(String field, String patch) {
        patch("a", "{'" + field + "':" + patch + "}").ok();
        return node("a").get(field);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a;b",
                ";",
                "50%",
                "%2F",
                "a b+c",
                " a ",
                "棚.1",
                "📦",
                "a.json",
                "a?b#c&d=e",
                "...",
                "{id}",
                "a:0",
                "1e3",
                "true",
                "a,b",
                "<script>"
            })
    void oddIdsWorkEverywhere(String id) {
        String escaped = UriUtils.encode(id, UTF_8);
        String own = scene + escaped;
        api.put(own + "/meshes/" + escaped, "{'positions':[0,0,0,1,0,0,0,1,0]}").expect(201);
        Answer created = api.post(own + "/nodes", """
                {'id':'ID','name':'ID','tags':['ID'],'mesh':{'id':'ID'},'children':[{'id':'kid'}]}""".replace("ID", id));
        String node = own + "/nodes/" + escaped;

        assertThat(created.expect(201).header("Location")).isEqualTo("nodes/" + escaped);
        assertThat(api.get(own).json().get("id").asString()).endsWith(id);
        api.patch(node, "{'position':[1,0,0]}").ok();
        assertThat(api.get(node).json().get("id").asString()).isEqualTo(id);
        assertThat(api.get(own + "/nodes?parent=" + escaped).each("id")).containsExactly("kid");
        assertThat(api.get(own + "/nodes?name=" + escaped + "&tag=" + escaped).each("id"))
                .containsExactly(id);
        assertThat(api.get(own + "/draw-list?frame=" + escaped).each("node")).containsExactly(id);
        api.delete(node).ok();
        api.delete(own + "/meshes/" + escaped).ok();
    }

    @Test
    void whatAUrlAllowsNeedsNoEscape() {
        create("[{'id':'a'},{'id':'a;b=c'},{'id':'a+b'},{'id':'" + "📦".repeat(200) + "'}]");
        for (String id : List.of("a;b=c", "a+b")) {
            assertThat(api.get(scene + "/nodes/" + id).json().get("id").asString())
                    .isEqualTo(id);
        }
        api.get(path("📦".repeat(200))).ok();
    }

    @Test
    void filtersCombine() {
        create("""
                [{'id':'shelf','children':[{'id':'a','name':'tin','tags':['red']},
                                           {'id':'b','children':[{'id':'c','name':'tin','tags':['red','big']}]}]},
                 {'id':'d','name':'tin'}]""");

        assertThat(ids("parent=shelf")).containsExactly("a", "b");
        assertThat(ids("parent=")).containsExactly("shelf", "d");
        assertThat(ids("under=shelf")).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(ids("name=tin")).containsExactlyInAnyOrder("a", "c", "d");
        assertThat(ids("tag=red&under=b")).containsExactly("c");
        assertThat(ids("tag=none&_=123")).isEmpty();
        assertThat(api.get(scene + "/nodes?tag=big").json().at("/items/0")).isEqualTo(node("c"));
        api.get(scene + "/nodes?under=nobody").refused(404, null, "'nobody'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&parent=", "&name=tin"})
    void pagesListEachNodeOnceWhileTheListedOnesAreDeleted(String filter) {
        create(array(25, i -> "{'id':'n" + i + "','name':'tin'}"));
        List<String> seen = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            Answer page = api.get(scene + "/nodes?limit=10" + filter + cursor);
            seen.addAll(page.each("id"));
            api.delete(path(seen.get(seen.size() - 1))).ok();
            JsonNode next = page.json().get("next");
            cursor = next.isNull() ? null : "&cursor=" + next.asString();
        }
        assertThat(seen).hasSize(25).doesNotHaveDuplicates();
    }

    @Test
    void aPageHoldsAThousandUnlessAsked() {
        create(array(1001, i -> "{}"));
        assertThat(ids("")).hasSize(1000);
        assertThat(ids("limit=10000")).hasSize(1001).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/json", "text/plain; charset=ISO-8859-1", "multipart/form-data", "nonsense"})
    void aBodyIsJsonWhateverItsTypeSays(String type) {
        api.post(scene + "/nodes", "\uFEFF{'id':'a','name':'é & 100%'}", "Content-Type", type, "Accept", "text/html")
                .ok();
        api.patch(path("a"), "{'tags':['a=b']}", "Content-Type", type).ok();
        assertJson(((ObjectNode) node("a")).retain("name", "tags"), "{'name':'é & 100%','tags':['a=b']}");
    }
}
