package dev.diorama.web.access;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings of {@code docs/access.md}. Their users check them, since Spring prints a value that it cannot bind. */
@ConfigurationProperties("diorama")
public record AccessSettings(
        @DefaultValue("") String token,
        @DefaultValue("") String readToken,
        @DefaultValue List<String> allowedOrigins) {}
