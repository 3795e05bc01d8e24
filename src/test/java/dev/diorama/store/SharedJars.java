package dev.diorama.store;

import dev.diorama.web.Client;
import dev.diorama.web.JarProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.Map;

/** One real jar on each kind of store, with a short history, for tests that need no restart. */
final class SharedJars {
    static final long HISTORY_BYTES = 8 << 20;

    private static final Map<TestStore.Kind, TestStore> STORES = new EnumMap<>(TestStore.Kind.class);
    private static final Map<TestStore.Kind, JarProcess> JARS = new EnumMap<>(TestStore.Kind.class);

    private SharedJars() {}

    static synchronized TestStore store(TestStore.Kind kind) {
        return STORES.computeIfAbsent(kind, TestStore.Kind::create);
    }

    static synchronized Client on(TestStore.Kind kind) {
        return JARS.computeIfAbsent(kind, SharedJars::start).client();
    }

    private static JarProcess start(TestStore.Kind kind) {
        try {
            JarProcess jar = Jars.start(store(kind), "--diorama.history-size=" + HISTORY_BYTES);
            Runtime.getRuntime().addShutdownHook(new Thread(jar::kill));
            return jar;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
