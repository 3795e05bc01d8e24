package dev.diorama.web.access;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.diorama.page.Chromium;
import java.util.ArrayList;
import java.util.List;

/** Somebody with a browser of their own, and so with their own cookies. */
final class Visitor implements AutoCloseable {
    final BrowserContext browser = Chromium.browser()
            .newContext(
                    new Browser.NewContextOptions().setViewportSize(800, 600).setIgnoreHTTPSErrors(true));
    final Page page = browser.newPage();
    final List<String> errors = new ArrayList<>();
    final List<String> urls = new ArrayList<>();

    Visitor() {
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        page.onRequest(request -> urls.add(request.url()));
        page.onWebSocket(socket -> urls.add(socket.url()));
    }

    /** Types as a person does, key by key. */
    void signIn(String token) {
        page.locator(".sign-in input").clear();
        page.keyboard().type(token);
        page.keyboard().press("Enter");
    }

    void awaitPicture() {
        page.waitForSelector("canvas[data-revision]");
    }

    @Override
    public void close() {
        browser.close();
    }
}
