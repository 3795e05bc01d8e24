package dev.diorama.web.access;

import static dev.diorama.web.access.Guarded.READER;
import static dev.diorama.web.access.Guarded.SERVER;
import static dev.diorama.web.access.Guarded.WRITER;
import static dev.diorama.web.access.Guarded.WRITE_TOKEN;
import static dev.diorama.web.access.Guarded.bearer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import dev.diorama.web.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The session route and its cookie. */
class SessionIT {
    @Test
    void itTellsAnyCallerItsAccess() {
        assertThat(SERVER.get("/session").json()).isEqualTo(Answer.parse("{'access':'none','tokenRequired':true}"));
        assertThat(access(SERVER, bearer("wrong"))).isEqualTo("none");
        assertThat(access(SERVER, READER)).isEqualTo("read");
        assertThat(access(SERVER, WRITER)).isEqualTo("write");
        assertThat(TestServer.shared().post("/session", "").json())
                .isEqualTo(Answer.parse("{'access':'write','tokenRequired':false}"));
    }

    @Test
    void theCookieIsHiddenFromScriptsAndOtherSitesAndIsNotTheToken() {
        assertThat(SERVER.post("/session", "", WRITER).header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Strict", "Max-Age=")
                .doesNotContain("Path", "Domain", "Secure", WRITE_TOKEN);
        assertThat(SERVER.post("/session", "", WRITER[0], WRITER[1], "X-Forwarded-Proto", "https")
                        .header("Set-Cookie"))
                .contains("; Secure");
    }

    @Test
    void theCookieGivesItsTokensAccessAndNoMore() {
        String scene = Guarded.sceneOn(SERVER);
        String reader = signIn(SERVER, READER);
        String writer = signIn(SERVER, WRITER);

        SERVER.get(scene, "Cookie", "other=1; " + reader).ok();
        SERVER.delete(scene, "Cookie", reader).expect(403);
        SERVER.get(scene, "Cookie", name(writer) + "=" + value(reader)).expect(401);
        SERVER.get(scene, bearer(value(writer))).expect(401);
        SERVER.get(scene, "Cookie", writer, "Authorization", "Bearer wrong").expect(401);
        SERVER.post("/session", "", "Cookie", writer).expect(401);
        SERVER.delete(scene, "Cookie", writer, "Authorization", "Basic b2Y6YS1wcm94eQ==")
                .ok();
    }

    @Test
    void aWrongTokenGetsNoCookie() {
        Answer answer = SERVER.post("/session", "", bearer("wrong")).refused(401, null, "not a token");

        assertThat(answer.header("Set-Cookie")).isNull();
    }

    @Test
    void signingOutOrInWithTheOtherTokenDropsTheCookie() {
        String writer = signIn(SERVER, WRITER);

        for (Answer answer : List.of(
                SERVER.delete("/session", "Cookie", writer).expect(204),
                SERVER.post("/session", "", READER[0], READER[1], "Cookie", writer))) {
            assertThat(answer.header("Set-Cookie")).startsWith(name(writer) + "=; Max-Age=0");
        }
    }

    @Test
    void theCookieHoldsWhereverItsTokenDoesAndAnotherServicesHasAnotherName() {
        String reader = signIn(SERVER, READER);
        String writer = signIn(SERVER, WRITER);

        try (TestServer other =
                TestServer.start("--diorama.token=another", "--diorama.read-token=" + Guarded.READ_TOKEN)) {
            assertThat(access(other, "Cookie", reader)).isEqualTo("read");
            assertThat(access(other, "Cookie", writer)).isEqualTo("none");
            assertThat(name(signIn(other, bearer("another")))).isNotEqualTo(name(writer));
        }
    }

    private static String access(Client server, String... headers) {
        return server.get("/session", headers).json().required("access").asString();
    }

    private static String signIn(Client server, String... headers) {
        return server.post("/session", "", headers).ok().header("Set-Cookie").split(";", 2)[0];
    }

    private static String name(String cookie) {
        return cookie.split("=", 2)[0];
    }

    private static String value(String cookie) {
        return cookie.split("=", 2)[1];
    }
}
