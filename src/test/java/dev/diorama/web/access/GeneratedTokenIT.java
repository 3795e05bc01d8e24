package dev.diorama.web.access;

import static dev.diorama.web.access.Guarded.CRATE;
import static dev.diorama.web.access.Guarded.READER;
import static dev.diorama.web.access.Guarded.READ_TOKEN;
import static dev.diorama.web.access.Guarded.WRITER;
import static dev.diorama.web.access.Guarded.WRITE_TOKEN;
import static dev.diorama.web.access.Guarded.bearer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.diorama.store.TestStore;
import dev.diorama.web.TestServer;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** When a token is needed though none is set, and what the service prints. */
@ExtendWith(OutputCaptureExtension.class)
class GeneratedTokenIT {
    private static final String LIST = "GET /api/v1/scenes";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host: 127.0.0.1:8080",
                "Host: [::1]",
                "Authorization: Bearer for-another-service",
                "X-Forwarded-For: 127.0.0.1, ::1",
                "X-Forwarded-Host: localhost:3000",
                "Forwarded: for=\"[::1]:5\";host=localhost;proto=https"
            })
    void aRequestThatStaysOnThisMachineNeedsNone(String header) {
        assertThat(RawAnswer.to(TestServer.shared(), LIST, header).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host: plant.example",
                "Host: localhost.example",
                "Host: plant.example\r\nX-Forwarded-Host: localhost",
                "Host: rebound.example:8080\r\nOrigin: http://rebound.example:8080\r\nSec-Fetch-Site: same-origin",
                "X-Forwarded-Host: plant.example",
                "X-Forwarded-For: 127.0.0.1, 192.0.2.1",
                "X-Forwarded-For: 127.0.0.1\r\nX-Forwarded-For: 192.0.2.1",
                "X-Real-IP: 192.0.2.1",
                "Forwarded: for=127.0.0.1, For=_hidden",
                "Forwarded: for=127.0.0.1; host=\"plant.example\""
            })
    void anyOtherNeedsOne(String headers) {
        assertThat(RawAnswer.to(TestServer.shared(), LIST, headers).text()).contains(" 401 ", "has printed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "native", "framework"})
    void itIsPrintedOnceWhenFirstNeededHoweverSpringTreatsForwardedHeaders(String strategy, CapturedOutput output) {
        try (TestServer server = TestServer.start(
                "--diorama.token= ", "--diorama.read-token=", "--server.forward-headers-strategy=" + strategy)) {
            server.get("/scenes").ok();
            RawAnswer.to(server, "GET /actuator/health", "Host: 192.0.2.1");
            assertThat(printed(output)).isEmpty();

            server.get("/scenes", "X-Forwarded-For", "192.0.2.1").expect(401);
            server.get("/scenes", "X-Forwarded-Host", "plant.example").expect(401);

            assertThat(printed(output)).hasSize(1);
            String header = "Authorization: Bearer " + printed(output).get(0);
            assertThat(RawAnswer.to(server, LIST, "Host: plant.example", header).status())
                    .isEqualTo(200);
            server.get("/scenes").ok();
        }
    }

    @Test
    void onAnotherAddressItIsPrintedAtOnceAndNeededEvenFromThisMachine(CapturedOutput output) {
        try (TestServer server = TestServer.start("--server.address=0.0.0.0")) {
            assertThat(printed(output)).hasSize(1);

            server.get("/scenes").expect(401);
            server.post("/scenes/a/nodes", CRATE, bearer(printed(output).get(0)))
                    .ok();
            assertThat(printed(output)).hasSize(1);
        }
    }

    @Test
    void aReadTokenAloneLeavesWritingToAGeneratedOne(CapturedOutput output) {
        try (TestServer server = TestServer.start("--diorama.read-token=" + READ_TOKEN)) {
            assertThat(printed(output)).hasSize(1);

            server.get("/scenes").expect(401);
            server.post("/scenes/a/nodes", CRATE, READER).expect(403);
            server.post("/scenes/a/nodes", CRATE, bearer(printed(output).get(0)))
                    .ok();
            assertThat(output.getAll()).doesNotContain(READ_TOKEN);
        }
    }

    @Test
    void itBelongsToTheStoreAndYieldsToOneThatIsSet(CapturedOutput output) {
        String needed = "--diorama.read-token=" + READ_TOKEN;
        TestStore store = TestStore.usual().create();
        store.start(needed).close();
        String[] first = bearer(printed(output).get(0));

        try (TestServer restarted = store.start(needed)) {
            restarted.post("/scenes/a/nodes", CRATE, first).ok();
        }
        try (TestServer configured = store.start("--diorama.token=" + WRITE_TOKEN)) {
            configured.get("/scenes", first).expect(401);
        }
        try (TestServer another = TestServer.start(needed)) {
            another.get("/scenes", first).expect(401);
        }
    }

    @Test
    void aTokenThatIsSetIsNeverPrintedAndNothingIsLogged(CapturedOutput output) {
        try (TestServer server = TestServer.start("--diorama.token=" + WRITE_TOKEN + "\n")) {
            server.get("/scenes").expect(401);
            server.get("/scenes", bearer("")).expect(401);
            server.get("/scenes", WRITER).ok();

            assertThat(printed(output)).isEmpty();
            assertThat(output.getAll()).doesNotContain(WRITE_TOKEN, "password", "WARN", "ERROR");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--diorama.read-token=hush, are the same",
        "--diorama.read-token=hush-倉, printable ASCII",
        "--diorama.allowed-origins=*, is not an origin",
        "--diorama.allowed-origins=https://plant.example/page, with no path"
    })
    void aBadSettingStopsTheStartWithoutShowingAToken(String setting, String complaint, CapturedOutput output) {
        assertThatException().isThrownBy(() -> TestServer.start("--diorama.token=hush", setting));

        assertThat(output.getAll()).contains(complaint).doesNotContain("hush", "\tat ");
    }

    private static List<String> printed(CapturedOutput output) {
        return Pattern.compile("Token +(\\w{32,})")
                .matcher(output.getOut())
                .results()
                .map(line -> line.group(1))
                .toList();
    }
}
