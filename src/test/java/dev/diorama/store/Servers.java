package dev.diorama.store;

import dev.diorama.web.TestServer;
import java.util.EnumMap;
import java.util.Map;

/** One server on each kind of store, for tests that need no restart and no settings of their own. */
final class Servers {
    private static final Map<TestStore.Kind, TestStore> STORES = new EnumMap<>(TestStore.Kind.class);
    private static final Map<TestStore.Kind, TestServer> SERVERS = new EnumMap<>(TestStore.Kind.class);

    private Servers() {}

    static synchronized TestStore store(TestStore.Kind kind) {
        return STORES.computeIfAbsent(kind, TestStore.Kind::create);
    }

    static synchronized TestServer on(TestStore.Kind kind) {
        return SERVERS.computeIfAbsent(kind, unused -> store(kind).start());
    }
}
