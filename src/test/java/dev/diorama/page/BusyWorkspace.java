package dev.diorama.page;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/** The live view at the end of a slow line, while a program counts up in the {@code data} of the node {@code busy}. */
final class BusyWorkspace implements AutoCloseable {
    /** One for all tests, since the browser caches the scripts by their address. */
    static final SlowLine LINE = line();

    final Workspace ui = new Workspace();

    private final ScheduledExecutorService program = Executors.newSingleThreadScheduledExecutor();
    private Future<?> counting;

    private static SlowLine line() {
        try {
            return new SlowLine(URI.create(LiveScene.SERVER.url("")).getPort());
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    LiveScene open(String id, String nodes, String query) {
        LiveScene scene = new LiveScene(id);
        scene.post(nodes);
        ui.scene = scene;
        AtomicInteger count = new AtomicInteger();
        Runnable write = () -> scene.patch("busy", "{'data':{'count':" + count.incrementAndGet() + "}}");
        counting = program.scheduleWithFixedDelay(write, 0, 100, MILLISECONDS);
        ui.page.navigate(LINE.url("/view/" + id + "?" + Workspace.FRONT + "&antialias=false&" + query));
        ui.tab.settle();
        return scene;
    }

    @Override
    public void close() {
        boolean hasFailed = counting.isDone();
        program.shutdown();
        LINE.mend();
        ui.close();
        assertThat(hasFailed).as("the program's writes have failed").isFalse();
    }
}
