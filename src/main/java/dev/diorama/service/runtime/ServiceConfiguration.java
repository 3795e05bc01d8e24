package dev.diorama.service.runtime;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.WaitLimit;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.render.Renderer;
import java.time.Clock;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Makes the plain-Java parts from the settings. */
@Configuration(proxyBeanMethods = false)
class ServiceConfiguration {
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    Limits limits(Settings settings) {
        return settings.limits().toLimits();
    }

    @Bean
    ImportLimits importLimits(Limits limits, Settings settings) {
        return new ImportLimits(limits, settings.limits().streamedSize().toBytes());
    }

    @Bean
    Renderer renderer(Settings settings, Optional<RendererWarmup> warmup) {
        try {
            return warmup.flatMap(RendererWarmup::renderer)
                    .orElseGet(() -> Renderer.start(settings.render().toOptions()));
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(String.valueOf(e.getMessage()));
        }
    }

    @Bean
    WaitLimit waitLimit(Settings settings) {
        return new WaitLimit(settings.limits().waitTime());
    }
}
