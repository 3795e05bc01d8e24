package dev.diorama.service.asset;

import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.service.access.Permit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The imports that this instance is working on, and how far each has got. */
@Service
public final class Imports {
    /** {@code progress} is how much of the stage is done, from 0 to 1. */
    public record State(String asset, ImportProgress.Stage stage, double progress) {}

    private final Map<Import, State> underWay = new LinkedHashMap<>();

    /** It is listed from its first report until it is closed. */
    public Import start(String asset) {
        return new Import(asset);
    }

    /** The oldest first. A token for chosen scenes gets only its own. */
    public synchronized List<State> list() {
        String asker = Permit.current().scopedToken();
        return underWay.entrySet().stream()
                .filter(entry -> asker == null || asker.equals(entry.getKey().uploader))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** One upload. */
    public final class Import implements ImportProgress, AutoCloseable {
        private final String asset;
        private final @Nullable String uploader = Permit.current().scopedToken();

        private Import(String asset) {
            this.asset = asset;
        }

        @Override
        public void report(Stage stage, double share) {
            synchronized (Imports.this) {
                underWay.put(this, new State(asset, stage, share));
            }
        }

        @Override
        public void close() {
            synchronized (Imports.this) {
                underWay.remove(this);
            }
        }
    }
}
