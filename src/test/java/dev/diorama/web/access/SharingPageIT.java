package dev.diorama.web.access;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.web.access.Guarded.WRITER;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import com.sun.net.httpserver.HttpServer;
import dev.diorama.model.TestFiles;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Sharing and framing in Chromium. The service is at localhost, and the test serves another site at 127.0.0.1. */
class SharingPageIT {
    private static HttpServer site;
    private static TestServer server;

    @AutoClose
    private final Visitor owner = new Visitor();

    @AutoClose
    private final Visitor customer = new Visitor();

    private final String scene = Guarded.sceneOn(server);

    /** The site answers with the markup that its address holds. Only by its numeric name is it a listed origin. */
    @BeforeAll
    static void start() throws IOException {
        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
                exchange.sendResponseHeaders(200, 0);
                String markup = URLDecoder.decode(
                        Objects.toString(exchange.getRequestURI().getRawQuery(), ""), StandardCharsets.UTF_8);
                exchange.getResponseBody().write(("<!doctype html>" + markup).getBytes(StandardCharsets.UTF_8));
            }
        });
        site.start();
        server = Guarded.start("--diorama.allowed-origins=http://127.0.0.1:"
                + site.getAddress().getPort());
    }

    @AfterAll
    static void stop() {
        server.close();
        site.stop(0);
    }

    @Test
    void theDialogGivesALinkAFrameAndAPictureThatWorkElsewhereUntilTheyAreRevoked() {
        server.patch(scene + "/nodes/crate", "{'material':{'color':'#ff0000','unlit':true}}", WRITER)
                .ok();
        Page dialog = owner.page;
        dialog.navigate(view("?eye=0,0,3&target=0,0,0&antialias=false"));
        owner.signIn(Guarded.WRITE_TOKEN);
        dialog.getByTitle("Share…").click();
        dialog.getByLabel("Who is it for?").fill("<b>Customer</b>");
        dialog.keyboard().press("Enter");
        String link = dialog.getByLabel("Link", new Page.GetByLabelOptions().setExact(true))
                .inputValue();
        String markup = dialog.getByLabel("Live view for a page").inputValue()
                + dialog.getByLabel("Picture for a page").inputValue();
        assertThat(dialog.locator(".sharing li")).containsText("<b>Customer</b>until ");

        Page page = customer.page;
        List<String> referrers = new ArrayList<>();
        page.onRequest(request -> referrers.add(request.headers().get("referer")));
        page.navigate(elsewhere("other.localhost", markup));
        FrameLocator frame = page.frameLocator("iframe");
        long revision = server.put(scene + "/nodes/ball", "{'mesh':{'shape':'sphere'},'position':[1.2,0,0]}", WRITER)
                .revision();
        frame.locator("canvas[data-revision='" + revision + "']").waitFor();
        assertThat(centreOf(page.locator("iframe"))).isEqualTo(0xFF0000);
        assertThat(centreOf(page.locator("img"))).isEqualTo(0xFF0000);

        referrers.clear();
        page.navigate(link);
        page.getByText("2 items drawn").waitFor();
        page.mouse().click(400, 300);
        assertThat(page.getByLabel("Position X")).hasText("0");
        assertThat(page.getByTitle(Pattern.compile("^(History|Share|Move|All scenes)"))
                        .locator("visible=true"))
                .hasCount(0);
        assertThat(page).hasURL(Pattern.compile("share=dio_.*select=crate"));
        assertThat(referrers).isNotEmpty().noneMatch(referrer -> referrer != null && referrer.contains("dio_"));
        assertThat(customer.browser.cookies()).isEmpty();
        assertThat(customer.errors).isEmpty();

        dialog.getByLabel("Revoke <b>Customer</b>").click();

        page.getByText("This link does not work").waitFor();
        page.navigate(elsewhere("other.localhost", markup));
        frame.getByText("has expired or been revoked").waitFor();
        assertThat(page.locator("img")).hasJSProperty("naturalWidth", 0);
        assertThat(dialog.locator(".sharing li, .sharing .copyable")).hasCount(0);
        assertThat(owner.errors).isEmpty();
    }

    @Test
    void aLinkWithATokenThatWritesOrIsForAnotherSceneSaysSo() {
        customer.page.navigate(view("?share=" + Issued.writer(server, scene).secret()));
        customer.page.getByText("takes only a read token").waitFor();
        customer.page.navigate(
                view("?share=" + Issued.reader(server, Client.newScene()).secret()));
        customer.page.getByText("This link does not work").waitFor();
    }

    @Test
    void aNamedTokenSignsInAndTheHistoryNamesIt() {
        Issued robot = Issued.writer(server, scene);
        server.patch(
                        scene + "/nodes/crate",
                        "{'name':'a'}",
                        Issued.on(server, "Planning", "'access':'write'").header())
                .ok();
        Page page = owner.page;
        page.navigate(view("?select=crate&antialias=false"));
        owner.signIn(Issued.writer(server, Client.newScene()).secret());
        page.getByText("That token is for other scenes.").waitFor();
        owner.signIn(robot.secret());
        page.getByLabel("Position X").fill("2");
        page.keyboard().press("Enter");
        page.getByTitle("History (Y)").click();

        assertThat(page.locator(".history .caption")).containsText("by Robot");
        page.getByLabel("Revision", new Page.GetByLabelOptions().setExact(true)).press("ArrowLeft");
        assertThat(page.locator(".history .caption")).containsText("by Planning");
        assertThat(page.getByTitle("Share…")).isHidden();
        assertThat(owner.errors).isEmpty();

        robot.revoke(server);
        page.getByText("Sign in to Diorama").waitFor();
    }

    @Test
    void aTokenForChosenScenesAddsAModelWhoseNameAnothersAssetHas() {
        byte[] model = TestFiles.STL.getBytes(StandardCharsets.UTF_8);
        server.put("/assets/bracket", model, WRITER).ok();
        Page page = owner.page;
        page.navigate(view("?antialias=false"));
        owner.signIn(Issued.writer(server, scene).secret());
        page.getByTitle("Add", new Page.GetByTitleOptions().setExact(true)).click();

        page.waitForFileChooser(() -> page.getByText("Add a model…").click())
                .setFiles(new FilePayload("bracket.stl", "model/stl", model));

        assertThat(page.getByLabel("Id", new Page.GetByLabelOptions().setExact(true)))
                .hasText("bracket");
        assertThat(owner.errors).isEmpty();
    }

    @Test
    void aFrameOnAListedOriginOfAnotherSiteSignsInAndEdits() {
        Page page = owner.page;
        page.navigate(elsewhere("127.0.0.1", framing(view("?select=crate&antialias=false"))));
        FrameLocator frame = page.frameLocator("iframe");
        frame.getByLabel("Token").fill(Guarded.WRITE_TOKEN);
        frame.getByLabel("Token").press("Enter");

        frame.getByLabel("Position X").fill("2");
        frame.getByLabel("Position X").press("Enter");

        frame.locator("canvas[data-revision='2']").waitFor();
        assertThat(server.get(scene + "/nodes/crate", WRITER).numbers("/position"))
                .containsExactly(2, 0, 0);
        assertThat(owner.errors).isEmpty();
    }

    @Test
    void aFrameOffersNoEditingIfAnyPageAroundItIsNotListed() {
        Page page = owner.page;
        page.navigate(server.url("/"));
        owner.signIn(Guarded.WRITE_TOKEN);
        page.getByText("Sign out").waitFor();

        page.navigate(elsewhere("localhost", framing(view("?antialias=false"))));
        page.frameLocator("iframe").getByText("1 item drawn").waitFor();
        assertThat(page.frameLocator("iframe").getByText("Read only")).isVisible();

        page.navigate(elsewhere("localhost", framing(elsewhere("127.0.0.1", framing(view(""))))));
        FrameLocator inner = page.frameLocator("iframe").frameLocator("iframe");
        inner.getByLabel("Token").fill(Guarded.WRITE_TOKEN);
        inner.getByLabel("Token").press("Enter");
        inner.getByText("did not keep the cookie").waitFor();
    }

    private String view(String query) {
        return server.url(Guarded.viewOf(scene) + query);
    }

    private static String framing(String address) {
        return "<iframe width=780 height=560 src=\"" + address.replace("&", "&amp;") + "\"></iframe>";
    }

    private static String elsewhere(String host, String markup) {
        return "http://" + host + ":" + site.getAddress().getPort() + "/?"
                + URLEncoder.encode(markup, StandardCharsets.UTF_8);
    }

    private static int centreOf(Locator element) {
        try {
            BufferedImage shot = ImageIO.read(new ByteArrayInputStream(element.screenshot()));
            return shot.getRGB(shot.getWidth() / 2, shot.getHeight() / 2) & 0xFFFFFF;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
