package dev.diorama.web;

import dev.diorama.Diorama;
import dev.diorama.store.TestStore;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole service in this process, on a free loopback port. */
public final class TestServer extends Client implements AutoCloseable {
    private static TestServer shared;

    private final ConfigurableApplicationContext context;

    private TestServer(ConfigurableApplicationContext context) {
        super(Integer.parseInt(context.getEnvironment().getProperty("local.server.port")));
        this.context = context;
    }

    /** One server for all tests that need no settings of their own. Each test uses scenes of its own. */
    public static synchronized TestServer shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** Takes settings as {@code --name=value}. Unless they choose a store, it gets a new one. */
    public static TestServer start(String... settings) {
        List<String> arguments = new ArrayList<>(List.of(settings));
        if (arguments.stream().noneMatch(TestStore::isChosenBy)) {
            arguments.addAll(TestStore.usual().create().settings());
        }
        for (String usual : List.of("--server.port=0", "--server.shutdown=immediate")) {
            String name = usual.substring(0, usual.indexOf('=') + 1);
            if (arguments.stream().noneMatch(given -> given.startsWith(name))) {
                arguments.add(usual);
            }
        }
        return new TestServer(SpringApplication.run(Diorama.class, arguments.toArray(String[]::new)));
    }

    public <T> T bean(String name, Class<T> type) {
        return context.getBean(name, type);
    }

    @Override
    public void close() {
        context.close();
    }
}
