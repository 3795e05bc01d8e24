package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.model.TestGlb;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ZonesIT extends Scenario {
    private static final String GATE = "{'id':'gate','zone':{'shape':'box','size':[4,2,4],'tags':['robot']}}";
    private static final String ROBOT =
            "{'id':'r1','tags':['robot'],'position':[9,0,0],'children':[{'id':'body'," + BOX + "}]}";

    private EventClient listen() {
        return new EventClient(api, scene + "/events");
    }

    private long move(String id, double x) {
        return api.post(scene + "/transforms?durable=false", "{'ids':['" + id + "'],'positions':[" + x + ",0,0]}")
                .revision();
    }

    private List<String> inside(String zone, String query) {
        return api.post(scene + "/overlaps" + query, "{'zone':'" + zone + "'}")
                .json()
                .get("nodes")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    void aTaggedSubtreeEntersWhenItsSurfaceTouches() {
        long start = create("[" + GATE + "," + ROBOT + ",{'id':'wall'," + BOX + "}]");
        try (EventClient events = listen()) {
            assertJson(events.expect("inside").data().get("zones"), "{'gate':[]}");
            move("r1", 2.51);
            long touching = move("r1", 2.5);
            move("r1", 0);
            long gone = move("r1", -3);
            assertThat(events.expect("change", "change", "enter gate r1").revision())
                    .isEqualTo(touching);
            assertThat(events.expect("change", "change", "leave gate r1").revision())
                    .isEqualTo(gone);
            assertThat(inside("gate", "?revision=" + touching)).containsExactly("r1");
            assertThat(inside("gate", "?revision=" + start)).isEmpty();
        }
    }

    @Test
    void aVisitOfOneCommitIsNeverMissed() {
        create("[" + GATE + "," + ROBOT + "]");
        try (EventClient events = listen()) {
            IntStream.range(0, 40).forEach(turn -> move("r1", turn % 2 * 9));
            events.expect("inside");
            IntStream.range(0, 20).forEach(turn -> events.expect("change", "enter gate r1", "change", "leave gate r1"));
        }
    }

    @Test
    void everyKindOfEditIsJudged() {
        create("[" + GATE + "," + ROBOT + "]");
        try (EventClient events = listen()) {
            events.expect("inside");
            patch("gate", "{'zone':{'size':20}}").ok();
            events.expect("change", "enter gate r1");
            patch("r1", "{'visible':false}").ok();
            patch("r1", "{'tags':null}").ok();
            events.expect("change", "change", "leave gate r1");
            patch("gate", "{'zone':{'tags':null}}").ok();
            events.expect("change", "enter gate body");
            try (EventClient late = listen()) {
                assertJson(late.expect("inside").data().get("zones"), "{'gate':['body']}");
            }
            patch("gate", "{'zone':null}").ok();
            events.expect("change", "leave gate body");
            patch("gate", "{'zone':{'shape':'sphere','radius':9}}").ok();
            events.expect("change", "enter gate body");
            api.delete(path("r1")).ok();
            events.expect("change", "leave gate body");
            create("{'id':'new'," + BOX + "}");
            events.expect("change", "enter gate new");
            api.delete(scene).ok();
            events.expect("leave gate new", "change");
        }
    }

    @Test
    void animationIsJudgedWithNoWrite() {
        long revision = create("[" + GATE + """
                ,{'id':'r1','tags':['robot'],'controllers':[{'type':'keyframes','path':'position','repeat':'wrap',
                  'interpolation':'step','times':[0,0.1,0.2],'values':[[9,0,0],[0,0,0],[9,0,0]]}]}]""");
        try (EventClient events = listen()) {
            if (!events.expect("inside").data().at("/zones/gate").isEmpty()) {
                events.expect("leave gate r1");
            }
            EventClient.Event entered = events.expect("enter gate r1");
            EventClient.Event left = events.expect("leave gate r1");
            assertThat(left.revision()).isEqualTo(revision);
            assertThat(inside("gate", "?time=" + entered.data().get("time"))).containsExactly("r1");
            assertThat(inside("gate", "?time=" + left.data().get("time"))).isEmpty();
        }
    }

    @Test
    void aZoneGoesWithItsNodeAndIsNotEnteredByItsCarrier() {
        create("{'id':'cart','position':[10,0,0],'eulerDeg':[0,0,90]," + BOX
                + ",'children':[{'id':'beam','scale':[8,1,1],'zone':{'shape':'sphere','radius':1}}]}");
        create("[{'id':'ahead','position':[10,8,0]," + BOX + "},{'id':'beside','position':[11.4,6,0]," + BOX + "}]");
        assertThat(inside("beam", "")).containsExactly("ahead");
        patch("cart", "{'eulerDeg':[0,0,0]}").ok();
        assertThat(inside("beam", "")).isEmpty();
    }

    @Test
    void tagsNestAndAreFoundAmongMuchElse() {
        create(array(200, i -> "{'position':[" + i / 100.0 + ",0,0]," + BOX + "}"));
        create("""
        [{'id':'gate','zone':{'shape':'box','size':9,'tags':['robot','tote']}},
         {'id':'r1','tags':['robot','tote'],'children':[{'id':'t1','tags':['tote'],%1$s},{'id':'t2','tags':['tote'],'position':[9,0,0],%1$s}]}]""".formatted(BOX));
        assertThat(inside("gate", "")).containsExactly("r1", "t1");
        patch("r1", "{'switch':{'active':'t2'}}").ok();
        assertThat(inside("gate", "")).isEmpty();
    }

    @Test
    void aModelComesAsOne() {
        api.put(asset("stand"), TestGlb.textured().bytes()).ok();
        create("[{'id':'all','zone':{'shape':'box','size':9}},{'id':'stand','model':{'asset':'" + assetId("stand")
                + "'}}]");
        assertThat(inside("all", "")).containsExactly("stand");
    }

    @Test
    void zonesAreReadBackAndBadOnesRefused() {
        create("[" + GATE + "," + ROBOT + "]");
        assertNumbers(node("gate").at("/zone/size"), 4, 2, 4);
        api.put(path("gate"), node("gate").toString()).ok();
        patch("gate", "{'zone':{'shape':'sphere'}}").ok();
        assertJson(node("gate").at("/zone/tags"), "['robot']");
        assertThat(node("gate").get("zone").has("size")).isFalse();
        patch("gate", "{'zone':{'shape':'cone'}}").refused(422, "/zone/shape", "box", "sphere");
        patch("gate", "{'zone':{'radius':-1}}").refused(422, "/zone/radius", "radius");
        patch("gate", "{'zone':{'size':2}}").refused(422, "/zone/size", "size");
        patch("gate", "{'zone':{'tag':'robot'}}").refused(422, "/zone/tag", "tags");
        patch("r1", "{'zone':true}").refused(422, "/zone", "shape");
        api.post(scene + "/overlaps", "{'zone':'r1'}").refused(422, "/zone", "'r1'");
        api.post(scene + "/overlaps", "{'zone':'door'}").refused(404, "/zone", "'door'");
    }
}
