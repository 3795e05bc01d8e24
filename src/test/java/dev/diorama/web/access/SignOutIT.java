package dev.diorama.web.access;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.web.access.Guarded.SERVER;
import static dev.diorama.web.access.Guarded.WRITE_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.WebSocket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SignOutIT {
    @AutoClose
    private final Visitor visitor = new Visitor();

    @Test
    void aViewSignsOutAllTabsOrSaysThatItCouldNot() {
        String view = SERVER.url(Guarded.viewOf(Guarded.sceneOn(SERVER)));
        Page page = visitor.page;
        page.navigate(view);
        visitor.signIn(WRITE_TOKEN);
        visitor.awaitPicture();
        Page other = visitor.browser.newPage();
        WebSocket stream = other.waitForWebSocket(() -> other.navigate(view + "?ui=0"));
        other.waitForSelector("canvas[data-revision]");

        page.route("**/session", route -> route.abort());
        signOut(page);
        assertThat(page.locator(".notice")).hasText("You are still signed in. The server cannot be reached.");
        assertThat(stream.isClosed()).isFalse();

        page.unrouteAll();
        signOut(page);
        page.waitForSelector(".sign-in");
        other.waitForSelector(".sign-in");
        assertThat(other.locator("canvas[data-drawn]")).hasCount(0);
    }

    private static void signOut(Page page) {
        page.getByTitle("More").click();
        page.getByText("Sign out").click();
    }
}
