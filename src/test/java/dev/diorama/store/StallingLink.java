package dev.diorama.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A relay to a loopback port that can fall silent in the middle of a conversation, as a lost network does. */
final class StallingLink implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final CountDownLatch stalled = new CountDownLatch(1);
    private final CountDownLatch resumed = new CountDownLatch(1);
    private volatile String trigger;

    StallingLink(int target) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
                sockets.addAll(List.of(near, far));
                inBackground(() -> relay(near, far));
                inBackground(() -> relay(far, near));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** All connections stall once this text is about to pass on any. */
    void stallAt(String text) {
        trigger = text;
    }

    void awaitStall() throws InterruptedException {
        assertThat(stalled.await(1, TimeUnit.MINUTES)).isTrue();
    }

    void resume() {
        resumed.countDown();
    }

    private Void relay(Socket from, Socket to) throws IOException, InterruptedException {
        try (to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                if (trigger != null && new String(buffer, 0, length, StandardCharsets.ISO_8859_1).contains(trigger)) {
                    stalled.countDown();
                }
                if (stalled.getCount() == 0) {
                    resumed.await();
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        }
        return null;
    }

    private static void inBackground(Callable<Void> work) {
        Thread thread = new Thread(new FutureTask<>(work), "stalling-link");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        resume();
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
