package dev.diorama.web.access;

import dev.diorama.store.TestStore;
import dev.diorama.web.TestServer;
import java.util.EnumMap;
import java.util.Map;

/** Guarded instances on one store. On SQLite there is only one, which stands for both. */
record Deployment(TestStore store, TestServer one, TestServer other) {
    private static final Map<TestStore.Kind, Deployment> STARTED = new EnumMap<>(TestStore.Kind.class);

    static synchronized Deployment on(TestStore.Kind kind) {
        return STARTED.computeIfAbsent(kind, unused -> {
            TestStore store = kind.create();
            String token = "--diorama.token=" + Guarded.WRITE_TOKEN;
            TestServer one = store.start(token);
            return new Deployment(store, one, kind == TestStore.Kind.SQLITE ? one : store.start(token));
        });
    }
}
