package dev.diorama.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.WaitForSelectorState;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the pages say, and where they fetch from. */
class PagesIT {
    @AutoClose
    private final Tab tab = Tab.regular(800, 600);

    private final Page page = tab.page;

    @Test
    void allPagesWorkUnderAProxysPrefixAndAskNobodyElse() throws IOException {
        long revision = new LiveScene("proxied").post("{'mesh':{'shape':'box'}}");
        try (PrefixProxy proxy = new PrefixProxy(LiveScene.SERVER.port())) {
            page.navigate(proxy.url() + "/");
            assertThat(page.locator(".command code")).containsText("curl " + proxy.url() + "/api/v1/scenes/demo/nodes");
            awaitThumbnail("proxied").click();
            tab.await(revision);
            assertThat(page.locator(".count")).hasText("1 item drawn");

            page.getByAltText("All scenes").click();
            page.getByText("API reference").click();
            page.locator(".opblock").first().waitFor();

            assertThat(tab.errors).isEmpty();
            assertThat(tab.requests)
                    .filteredOn(url -> !url.startsWith("blob:") && !url.startsWith("data:"))
                    .allMatch(url -> url.replaceFirst("^ws", "http").startsWith(proxy.url() + "/"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"<img src=x onerror=alert(1)>", "it's $(50%) of 倉庫; #1?"})
    void anOddlyNamedSceneStaysTextAndItsCurlLineFillsIt(String id) throws Exception {
        page.navigate(new LiveScene(id).page(""));
        page.getByText("This scene does not exist yet").waitFor();
        assertThat(page.locator(".scene-name")).hasText(id);
        assertThat(page).hasTitle(id + " · Diorama");

        assertThat(Shell.run(page.locator(".command code").textContent())).isZero();
        page.getByText("1 item drawn").waitFor();
        assertThat(page.locator(".empty-scene")).isHidden();

        page.getByAltText("All scenes").click();
        awaitThumbnail(id);
        assertThat(tab.errors).isEmpty();
    }

    @Test
    void aSceneWithNothingToDrawSaysSoButOneThatIsOutOfViewDoesNot() {
        LiveScene scene = new LiveScene("hollow");
        scene.post("{'id':'group'}");
        page.navigate(scene.page("eye=0,0,5&target=0,0,0"));
        page.getByText("This scene has nothing to draw").waitFor();

        scene.post("{'mesh':{'shape':'box'},'position':[0,0,50]}");

        page.waitForSelector(".empty-scene", new Page.WaitForSelectorOptions().setState(WaitForSelectorState.HIDDEN));
        page.getByTitle("Frame (F)").click();
        page.getByText("1 item drawn").waitFor();
    }

    @Test
    void theServersComplaintIsShownUntilItIsMet() {
        LiveScene scene = new LiveScene("complaint");
        scene.post("{'mesh':{'shape':'box'}}");
        page.navigate(scene.page("camera=%3Cb%3Eeye"));
        page.getByText("There is no node '<b>eye'").waitFor();

        tab.await(scene.post("{'id':'<b>eye','camera':{'fovYDeg':40},'position':[0,0,4]}"));

        assertThat(page.locator(".problem")).isHidden();
    }

    @Test
    void aBrowserWithoutWebGl2IsToldSo() {
        page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");

        page.navigate(new LiveScene("old-browser").page("ui=0"));

        assertThat(page.locator("[role=alert]")).containsText("no WebGL2");
    }

    @Test
    void aThumbnailThatFindsTheQueueFullIsAskedForAgain() {
        new LiveScene("busy").post("{'mesh':{'shape':'box'}}");
        page.route(
                "**/busy/render.png*",
                route -> route.fulfill(new Route.FulfillOptions().setStatus(429)),
                new Page.RouteOptions().setTimes(1));

        page.navigate(LiveScene.SERVER.url("/"));
        awaitThumbnail("busy");

        assertThat(tab.requests)
                .filteredOn(url -> url.contains("/busy/render.png"))
                .hasSize(2);
    }

    private Locator awaitThumbnail(String scene) {
        Locator card = page.locator(".scenes li").filter(new Locator.FilterOptions().setHasText(scene));
        card.scrollIntoViewIfNeeded();
        card.locator("img").waitFor();
        return card;
    }
}
