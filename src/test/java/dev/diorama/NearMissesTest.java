package dev.diorama;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class NearMissesTest {
    @ParameterizedTest
    @CsvSource({
        "DIORAMA_TOKN, DIORAMA_TOKEN",
        "DIORAMA_TKN, DIORAMA_TOKEN",
        "DIORAMA_TOKENS, DIORAMA_TOKEN",
        "DIORMA_TOEKN, DIORAMA_TOKEN",
        "DIORAMATOKEN, DIORAMA_TOKEN",
        "diorama_tokn, DIORAMA_TOKEN",
        "DIORAMA_TOKEN_READ, DIORAMA_READ_TOKEN",
        "DIORAMA_ALLOWED_ORIGIN, DIORAMA_ALLOWED_ORIGINS",
        "DIORAMA_UPLOAD_SIZE, DIORAMA_LIMITS_UPLOAD_SIZE",
        "DIORAMA_RENDER_THUMBNAIL_CACHESIZE, DIORAMA_RENDER_THUMBNAIL_CACHE_SIZE",
        "SERVER_ADRESS, SERVER_ADDRESS",
        "SERVER_PROT, SERVER_PORT",
        "SPRING_DATA_SOURCE_URL, SPRING_DATASOURCE_URL",
        "SPRING_DATASOURCE_URI, SPRING_DATASOURCE_URL"
    })
    void aNearMissIsNamedWithWhatWasMeant(String name, String meant) {
        assertThat(inEnvironment(name))
                .singleElement()
                .asString()
                .contains(name + " in the environment", "Did you mean " + meant + "?")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DIORAMA_URL",
                "DIORAMA_HOME",
                "DIORAMA_HOST",
                "DIORAMA_DATA",
                "DIORAMA_RESULTS",
                "DIORAMA_VERSION",
                "DIORAMA_PORT",
                "DIORAMA_PORT_8080_TCP_ADDR",
                "DIORAMA_SERVICE_HOST",
                "DIORAMA_SERVICE_PORT_HTTP",
                "DIORAMA_DB_PORT",
                "MY_DIORAMA_TOKEN",
                "DIORAMA_TOKEN_2",
                "PANORAMA_TOKEN",
                "SERVER_HOST",
                "SERVER_ROOT",
                "SPRING_DATASOURCE_NAME",
                "DIORAMA_ALLOWED_ORIGINS_0",
                "DIORAMA_ALLOWEDORIGINS_0_",
                "diorama_token",
                "diorama.token",
                "_"
            })
    void otherNamesPass(String name) {
        assertThat(inEnvironment(name)).isEmpty();
    }

    @Test
    void everySettingPassesAsSpringSpellsItAndNoneWithALetterMissing() {
        assertThat(SettingNames.known()).isNotEmpty().allSatisfy(setting -> {
            String name = setting.toUpperCase(Locale.ROOT).replace('.', '_');
            assertThat(inEnvironment(name.replace("-", ""))).isEmpty();
            String usual = name.replace('-', '_');
            assertThat(inEnvironment(usual)).isEmpty();
            assertThat(inFile(setting)).isEmpty();
            for (int at = 0; at < usual.length(); at++) {
                if (usual.charAt(at) != '_') {
                    assertThat(inEnvironment(usual.substring(0, at) + usual.substring(at + 1)))
                            .singleElement()
                            .asString()
                            .contains("Did you mean " + usual + "?");
                }
            }
        });
    }

    @Test
    void filesAndSystemPropertiesAreHeldToTheSameRule() {
        assertThat(inFile("diormaa.token"))
                .containsExactly("Unknown setting diormaa.token. Did you mean diorama.token?");
        assertThat(inFile("DIORAMA_TOKEN")).hasSize(1);
        assertThat(inFile("diorama.dataDir")).isEmpty();
        assertThat(inFile("diorama.allowedOrigins[0]")).isEmpty();
    }

    private static List<String> inEnvironment(String name) {
        return NearMisses.in(new SystemEnvironmentPropertySource(
                        StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, Map.of(name, "secret")))
                .toList();
    }

    private static List<String> inFile(String name) {
        return NearMisses.in(new MapPropertySource("file", Map.of(name, "secret")))
                .toList();
    }
}
