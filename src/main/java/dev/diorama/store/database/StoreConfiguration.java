package dev.diorama.store.database;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Chooses the database. */
@Configuration(proxyBeanMethods = false)
class StoreConfiguration {
    @Bean
    Engine engine(StoreSettings settings, Environment environment) {
        String url = environment.getProperty("spring.datasource.url", "");
        return url.isBlank() ? Sqlite.open(settings.folder()) : Postgres.open(url, environment);
    }
}
