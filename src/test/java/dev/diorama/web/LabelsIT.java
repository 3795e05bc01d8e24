package dev.diorama.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.render.Picture;
import java.util.List;
import org.junit.jupiter.api.Test;

class LabelsIT extends Scenario {
    /** Looks down −Z, at 20 pixels a metre. */
    private static final String FRONT = "eye=0,0,10&target=0,0,0&orthoHeight=6&width=400&height=120";

    private List<String> inView(String query) {
        return api.get(scene + "/draw-list?" + FRONT + query)
                .json()
                .get("labels")
                .valueStream()
                .map(label -> label.get("node").asString())
                .toList();
    }

    private Picture picture() {
        return new Picture(
                api.get(scene + "/render.png?background=transparent&" + FRONT).image());
    }

    private Picture pictureOf(String text) {
        api.put(path("sign"), "{'label':{'text':'" + text + "','color':'#00ff00'}}")
                .ok();
        return picture();
    }

    @Test
    void isPatchedFieldByFieldAndRefusesWhatItCannotShow() {
        create("{'id':'a','label':'Dock 3'}");
        assertJson(node("a").get("label"), "{'text':'Dock 3','color':'#ffffff'}");
        patch("a", "{'label':{'color':[1,0,0]}}").ok();
        patch("a", "{'label':'<b>门</b>'}").ok();
        assertJson(node("a").get("label"), "{'text':'<b>门</b>','color':[1,0,0]}");

        changingNothing(() -> patch("a", "{'label':{'text':'" + "x".repeat(201) + "'}}"))
                .refused(422, "/label/text", "200 characters");
        patch("a", "{'label':'" + "x\\n".repeat(9) + "'}").refused(422, "/label", "8 lines");
        patch("a", "{'label':{'text':null}}").refused(422, "/label", "needs the field 'text'");
        patch("a", "{'label':{'colour':'#ffffff'}}").refused(422, "/label/colour", "color");
        patch("a", "{'label':7}").refused(422, "/label", "a text");

        patch("a", "{'label':null}").ok();
        assertThat(node("a").has("label")).isFalse();
    }

    @Test
    void theDrawListHasThoseOfVisibleNodesInView() {
        create("""
    [{'id':'near','label':'n','position':[1,0,5]}, {'id':'far','label':'f','position':[-1,0,-500]},
     {'id':'aside','label':'a','position':[11,0,0]}, {'id':'behind','label':'b','position':[0,0,11]},
     {'id':'blank','label':' '}, {'id':'off','visible':false,'children':[{'id':'hidden','label':'h'}]},
     {'id':'levels','lod':{'distances':[2]},'children':[{'id':'fine','label':'x'},{'id':'coarse','label':'y'}]}]""");
        assertThat(inView("")).containsExactly("coarse", "far", "near");
        assertThat(inView("&clip=1,0,0,0.5")).containsExactly("near");
        assertThat(inView("&maxItems=2")).containsExactly("coarse", "near");
        assertThat(api.get(scene).json().get("bounds").isNull()).isTrue();

        create(array(1000, i -> "{'id':'crowd%d','label':'c'}".formatted(i)));
        assertThat(inView("")).hasSize(1000).contains("near").doesNotContain("far");
    }

    @Test
    void theStreamSendsThemOnlyWhenTheyChange() {
        create("[{'id':'cart','children':[{'id':'sign','label':'A','position':[0,1,0]}]},{'id':'box'," + BOX + "}]");
        try (StreamClient stream = StreamClient.json(api, scene).view("'eye':[0,0,10],'target':[0,0,0]")) {
            assertJson(
                    stream.nextFrame().get("labels"),
                    "[{'node':'sign','text':'A','color':[1,1,1,1],'position':[0,1,0]}]");
            patch("box", "{'position':[1,0,0]}").ok();
            assertThat(stream.nextFrame().has("labels")).isFalse();
            patch("cart", "{'position':[2,0,0]}").ok();
            assertNumbers(stream.nextFrame().at("/labels/0/position"), 2, 1, 0);
            api.delete(path("cart")).ok();
            assertJson(stream.nextFrame().get("labels"), "[]");
        }
    }

    @Test
    void standsOverItsNodeInFrontOfGeometryAndOfFartherLabels() {
        create("""
    [{'id':'a','label':{'text':'█████','color':'#00ff00'},'position':[2,-1,1]},
     {'id':'b','label':{'text':'█████','color':'#ff0000'},'position':[2,-1,0]},
     {'id':'edge','label':'Half outside the picture','position':[-10,2.8,0]},
     {'id':'wall','mesh':{'shape':'box','size':4},'position':[2,0,5]}]""");
        Picture picture = picture();
        Picture.Patch text = picture.patch(Picture.Rgba::isGreen);
        assertThat(text.x()).isCloseTo(240, within(1.0));
        assertThat(text.y()).isCloseTo(80 - 16, within(2.0));
        assertThat(picture.patch(Picture.Rgba::isRed).area()).isZero();
        assertThat(picture.at(1, 1).alpha()).isPositive();
    }

    @Test
    void everyScriptHasItsOwnLetters() {
        // A missing letter is a box, so two would look the same.
        for (String pair :
                List.of("Ж Щ", "ب ش", "א ש", "क ह", "ক হ", "த ழ", "ก ฮ", "ሀ ጰ", "ა ჰ", "门 棚", "あ ワ", "한 글", "🚚 🔥")) {
            String[] letters = pair.split(" ", -1);
            assertThat(pictureOf(letters[0]).psnr(pictureOf(letters[1])))
                    .as(pair)
                    .isFinite();
        }
        assertThat(pictureOf("ببببب").patch(pixel -> pixel.alpha() > 0).area())
                .as("joined letters")
                .isLessThan(pictureOf("ب\u200cب\u200cب\u200cب\u200cب")
                        .patch(pixel -> pixel.alpha() > 0)
                        .area());
    }

    @Test
    void longAndOddTextsWrapWithinTheirPlate() {
        for (String text : List.of(
                "word ".repeat(40), "﷽".repeat(200), "e" + "\u0301".repeat(199), "\\u0000\\t\u202e\\r\\n.", "\ufe0f")) {
            assertThat(pictureOf(text).patch(pixel -> pixel.alpha() > 0).area()).isBetween(100, 336 * 60);
        }
    }
}
