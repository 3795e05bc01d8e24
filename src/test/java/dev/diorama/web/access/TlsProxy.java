package dev.diorama.web.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A proxy on loopback as one is deployed: it ends TLS, takes a prefix off the path, and puts its own Host in. */
final class TlsProxy implements AutoCloseable {
    private static final String PREFIX = "/plant/7";
    private static final String KEY_PASSWORD = "for-a-test";

    private final ServerSocket listener;
    private final int serverPort;

    TlsProxy(int serverPort, Path keyFolder) throws Exception {
        this.serverPort = serverPort;
        this.listener = selfSigned(keyFolder.resolve("proxy.p12"))
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        untilClosed(() -> {
            while (true) {
                Socket browser = listener.accept();
                untilClosed(() -> relay(browser));
            }
        });
    }

    String url(String path) {
        return "https://localhost:" + listener.getLocalPort() + PREFIX + path;
    }

    private static SSLContext selfSigned(Path file) throws Exception {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"));
        command.addAll(List.of("-storepass", KEY_PASSWORD, "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), KEY_PASSWORD.toCharArray()), KEY_PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        return tls;
    }

    /** Relays one request, or one WebSocket. A request outside the prefix gets no answer. */
    private long relay(Socket browser) throws IOException {
        try (browser;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            InputStream request = new BufferedInputStream(browser.getInputStream());
            String first = readLine(request);
            if (!first.contains(" " + PREFIX + "/")) {
                return 0;
            }
            StringBuilder head = new StringBuilder(first.replaceFirst(PREFIX, ""));
            head.append("\r\nHost: upstream:8080\r\nX-Forwarded-Proto: https\r\nX-Forwarded-For: 192.0.2.1\r\n");
            for (String line = readLine(request); !line.isEmpty(); line = readLine(request)) {
                head.append(line.replaceFirst("^Host:", "X-Forwarded-Host:").replace("keep-alive", "close"));
                head.append("\r\n");
            }
            server.getOutputStream().write((head + "\r\n").getBytes(ISO_8859_1));
            untilClosed(() -> request.transferTo(server.getOutputStream()));
            return server.getInputStream().transferTo(browser.getOutputStream());
        }
    }

    private static String readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            line.write(next);
        }
        return line.toString(ISO_8859_1).strip();
    }

    private static void untilClosed(Callable<Long> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
