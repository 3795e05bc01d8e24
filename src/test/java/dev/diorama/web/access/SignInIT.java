package dev.diorama.web.access;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.web.access.Guarded.READ_TOKEN;
import static dev.diorama.web.access.Guarded.SERVER;
import static dev.diorama.web.access.Guarded.WRITER;
import static dev.diorama.web.access.Guarded.WRITE_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import dev.diorama.web.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing in to the pages, in Chromium. */
class SignInIT {
    @AutoClose
    private final Visitor visitor = new Visitor();

    private final Page page = visitor.page;

    @Test
    void oneSignInOpensEveryPageAndLeavesNothingForAScriptToRead() {
        String view = SERVER.url(Guarded.viewOf(Guarded.sceneOn(SERVER)));
        page.navigate(view);
        page.waitForSelector(".sign-in");
        page.keyboard().press("Escape");
        for (String wrong : new String[] {"倉庫", "wrong"}) {
            visitor.signIn(wrong);
            page.getByText("That is not a token").waitFor();
        }
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", "pictures", "sign-in.png")));

        visitor.signIn(READ_TOKEN);
        visitor.awaitPicture();

        assertThat(page).hasURL(view);
        assertThat(page.evaluate("async () => (await fetch('../api/v1/session')).text()")
                        .toString())
                .contains("\"read\"");
        assertThat(page.evaluate("[document.cookie, localStorage.length, sessionStorage.length].join()"))
                .isEqualTo(",0,0");
        page.getByAltText("All scenes").click();
        page.locator(".scenes li").first().waitFor();
        assertThat(page.locator(".command code")).containsText("Bearer $DIORAMA_TOKEN");
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", "pictures", "signed-in.png")));
        assertThat(visitor.urls).noneMatch(url -> url.contains("reader=") || url.contains("reader%"));
        assertThat(visitor.errors).isEmpty();
    }

    @Test
    void signingOutBringsTheFormBack() {
        Guarded.sceneOn(SERVER);
        page.navigate(SERVER.url("/"));
        visitor.signIn(WRITE_TOKEN);

        page.getByText("Sign out").click();

        page.waitForSelector(".sign-in");
        assertThat(visitor.browser.cookies()).isEmpty();
        assertThat(page.locator(".scenes li")).hasCount(0);
    }

    @Test
    void whereNoTokenIsNeededNobodyIsAsked() {
        page.navigate(TestServer.shared().url("/"));

        page.locator("footer:has-text('Diorama')").waitFor();

        assertThat(page.locator(".sign-in")).hasCount(0);
        assertThat(page.getByText("Sign out")).isHidden();
        assertThat(page.locator(".command code")).not().containsText("Bearer");
    }

    @Test
    void openPagesAskAgainWhenTheTokenHasChanged() {
        Page home = visitor.browser.newPage();
        int port;
        try (TestServer before = Guarded.start("--server.port=0")) {
            port = before.port();
            page.navigate(before.url("/view/changing"));
            visitor.signIn(WRITE_TOKEN);
            page.getByText("does not exist yet").waitFor();
            home.navigate(before.url("/"));
            home.getByText("Sign out").waitFor();
        }
        // F and O are keys of the live view, which must not swallow them now.
        try (TestServer after = TestServer.start("--diorama.token=for-now", "--server.port=" + port)) {
            after.post("/scenes/changing/nodes", Guarded.CRATE, Guarded.bearer("for-now"))
                    .ok();

            home.waitForSelector(".sign-in");
            visitor.signIn("for-now");

            page.getByText("1 item drawn").waitFor();
            home.locator(".scenes li:has-text('changing')").waitFor();
            assertThat(home.locator(".sign-in")).hasCount(0);
        }
    }

    @Test
    void everythingStaysUnderAProxysPrefix(@TempDir Path folder) throws Exception {
        String scene = Guarded.sceneOn(SERVER);
        try (TlsProxy proxy = new TlsProxy(SERVER.port(), folder)) {
            page.navigate(proxy.url(Guarded.viewOf(scene)));
            visitor.signIn(WRITE_TOKEN);
            visitor.awaitPicture();
            assertThat(visitor.browser.cookies()).singleElement().satisfies(cookie -> {
                assertThat(cookie.path).isEqualTo("/plant/7/api/v1");
                assertThat(cookie.secure).isTrue();
            });

            String nodes = proxy.url("/api/v1" + scene + "/nodes");
            Object location = page.evaluate("""
                    async url => {
                      const answer = await fetch(url, {method: "POST", body: '{"id":"ball","mesh":{"shape":"sphere"}}'});
                      return new URL(answer.headers.get("Location"), url).href;
                    }""", nodes);
            assertThat(location).isEqualTo(nodes + "/ball");
            page.getByText("2 items drawn").waitFor();
            visitor.awaitPicture();

            page.navigate(proxy.url("/docs"));
            assertThat(tryOutStatus().url()).isEqualTo(proxy.url("/api/v1/status"));

            assertThat(visitor.urls)
                    .anyMatch(url -> url.startsWith("wss:"))
                    .anyMatch(url -> url.contains("/content/meshes/"))
                    .filteredOn(url -> !url.startsWith("data:"))
                    .allMatch(url -> url.replaceFirst("^wss:", "https:").startsWith(proxy.url("/")));
            assertThat(visitor.errors).isEmpty();
        }
    }

    @Test
    void theApiReferenceTakesAToken() {
        page.navigate(SERVER.url("/docs"));
        page.locator("button.authorize").click();
        page.locator(".modal-ux input").fill(WRITE_TOKEN);
        page.locator(".modal-ux button.authorize").click();
        page.locator(".modal-ux .btn-done").click();

        assertThat(tryOutStatus().request().headerValue(WRITER[0])).isEqualTo(WRITER[1]);
        assertThat(page.evaluate("localStorage.length")).isEqualTo(0);
        assertThat(visitor.errors).isEmpty();
    }

    private Response tryOutStatus() {
        page.locator("#operations-Service-getStatus .opblock-summary-control").click();
        page.getByText("Try it out").click();
        Response answer = page.waitForResponse(
                "**/status", () -> page.locator("button.execute").click());
        assertThat(answer.status()).isEqualTo(200);
        return answer;
    }
}
