package dev.diorama.web.access;

import dev.diorama.guard.Refusal;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

/** The settings of {@code docs/access.md}. Their users check them, since Spring prints a value that it cannot bind. */
@ConfigurationProperties("diorama")
public record AccessSettings(
        @DefaultValue("") String token,
        @DefaultValue("") String readToken,
        @DefaultValue List<String> allowedOrigins) {

    List<Origin> origins() {
        return allowedOrigins.stream()
                .filter(origin -> !origin.isBlank())
                .map(AccessSettings::checked)
                .toList();
    }

    private static Origin checked(String origin) {
        return Origin.parse(origin.strip())
                .orElseThrow(() -> new FailureAnalyzedException(
                        "diorama.allowed-origins has " + Refusal.quote(origin) + ", which is not an origin.",
                        "List each origin in full and with no path, such as https://example.com:8443."));
    }
}
