package dev.diorama.page;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A relay on loopback that adds 100 ms to each round trip, and can be cut without a word. */
final class SlowLine implements AutoCloseable {
    private static final int ONE_WAY_MS = 50;

    /** One that is cut stays dead when the line is mended, as behind a router that has forgotten it. */
    private static final class Link {
        final Socket near;
        final Socket far;
        volatile boolean isDead;

        Link(Socket near, Socket far) {
            this.near = near;
            this.far = far;
        }
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Link> links = new CopyOnWriteArrayList<>();
    private volatile boolean isCut;

    SlowLine(int serverPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Link link = new Link(listener.accept(), new Socket(InetAddress.getLoopbackAddress(), serverPort));
                links.add(link);
                link.isDead = isCut;
                inBackground(() -> relay(link, link.near, link.far));
                inBackground(() -> relay(link, link.far, link.near));
            }
        });
    }

    String url(String path) {
        return "http://localhost:" + listener.getLocalPort() + path;
    }

    void cut() {
        isCut = true;
        links.forEach(link -> link.isDead = true);
    }

    void mend() {
        isCut = false;
    }

    private Void relay(Link link, Socket from, Socket to) throws IOException {
        ScheduledExecutorService delay = Executors.newSingleThreadScheduledExecutor();
        try {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                byte[] bytes = Arrays.copyOf(buffer, length);
                later(link, delay, () -> {
                    to.getOutputStream().write(bytes);
                    return null;
                });
            }
            return null;
        } finally {
            later(link, delay, () -> {
                to.close();
                return null;
            });
            delay.shutdown();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It fails only once its socket is closed.
    private static void later(Link link, ScheduledExecutorService delay, Callable<Void> work) {
        if (!link.isDead) {
            delay.schedule(work, ONE_WAY_MS, TimeUnit.MILLISECONDS);
        }
    }

    private void inBackground(Callable<Void> work) {
        threads.execute(new FutureTask<>(work));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Link link : links) {
            link.near.close();
            link.far.close();
        }
        threads.shutdown();
    }
}
