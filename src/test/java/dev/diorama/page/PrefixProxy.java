package dev.diorama.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** A reverse proxy on loopback that serves a server under a path, WebSockets included, and nothing outside it. */
final class PrefixProxy implements AutoCloseable {
    private static final String PREFIX = "/plant/7";

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int serverPort;

    PrefixProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> forward(client));
            }
        });
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort() + PREFIX;
    }

    private long forward(Socket client) throws IOException {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            String head = readHead(client.getInputStream());
            if (!head.startsWith(PREFIX + "/", head.indexOf(' ') + 1)) {
                return 0;
            }
            // One request a connection, so that nothing after its head needs to be understood.
            String rewritten = head.replaceFirst(PREFIX, "").replace("Connection: keep-alive", "Connection: close");
            server.getOutputStream().write(rewritten.getBytes(ISO_8859_1));
            inBackground(() -> {
                try (server) {
                    return client.getInputStream().transferTo(server.getOutputStream());
                }
            });
            return server.getInputStream().transferTo(client.getOutputStream());
        }
    }

    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    /** Each of these ends with an exception when its socket is closed, which is of no interest. */
    private void inBackground(Callable<Long> work) {
        threads.execute(new FutureTask<>(work));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }
}
