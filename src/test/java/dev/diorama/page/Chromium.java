package dev.diorama.page;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Chromium on the PATH, started once for all tests. It draws in software, so that every machine agrees, and
 * keeps SwiftShader for WebGL, since putting the page together with it too takes several times the work. Where
 * its headless shell is installed that is taken, which has no window to build for each tab.
 */
public final class Chromium {
    private static Browser browser;
    private static BrowserContext regular;

    private Chromium() {}

    public static synchronized Browser browser() {
        if (browser == null) {
            // Otherwise Playwright downloads browsers of its own.
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(onPath("chromium-headless-shell").orElseGet(Chromium::executable))
                            .setArgs(List.of(
                                    "--use-angle=swiftshader",
                                    "--enable-unsafe-swiftshader",
                                    "--disable-gpu-compositing")));
        }
        return browser;
    }

    /** A profile that tests share for its cache. Its clock must be left alone, since that is the whole profile's. */
    static synchronized BrowserContext regular() {
        if (regular == null) {
            regular = browser()
                    .newContext(new Browser.NewContextOptions()
                            .setPermissions(List.of("clipboard-read", "clipboard-write")));
        }
        return regular;
    }

    public static Path executable() {
        return onPath("chromium")
                .orElseThrow(() -> new AssertionError("There is no chromium on the PATH; scripts/test installs it."));
    }

    private static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
