package dev.diorama.service.runtime;

import dev.diorama.guard.Refusal;
import dev.diorama.store.database.Database;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** An instance is ready while its store answers and takes writes. */
@Component("storeHealthIndicator")
class StoreHealth implements HealthIndicator {
    private final Database database;

    StoreHealth(Database database) {
        this.database = database;
    }

    @Override
    public Health health() {
        try {
            database.check();
            return Health.up().build();
        } catch (Refusal refusal) {
            return Health.down().withDetail("problem", refusal.detail()).build();
        }
    }
}
