package dev.diorama.web.access;

import dev.diorama.web.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** A real nginx on a free loopback port, run by a {@link Stranger}. */
final class Nginx implements AutoCloseable {
    /** Debian keeps it off an ordinary user's PATH. */
    private static final String PROGRAM = Files.exists(Path.of("/usr/sbin/nginx")) ? "/usr/sbin/nginx" : "nginx";

    private final Path folder = Files.createTempDirectory("diorama-nginx");
    private final int port;
    private final Program master;

    Nginx(String locations) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path configuration = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off;
                pid nginx.pid;
                error_log stderr notice;
                events {}
                http {
                    access_log off;
                    client_body_temp_path .;
                    proxy_temp_path .;
                    fastcgi_temp_path .;
                    uwsgi_temp_path .;
                    scgi_temp_path .;
                    server {
                        listen 127.0.0.1:%d;
                        %s
                    }
                }
                """.formatted(port, locations));
        Files.setPosixFilePermissions(configuration, PosixFilePermissions.fromString("rw-r--r--"));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        master = new Program(folder, Map.of(), Stranger.command(PROGRAM, "-p", folder + "/", "-c", "nginx.conf"));
        master.await("start worker process");
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    @Override
    public void close() throws IOException {
        try (master) {
            Program.run(folder, Stranger.command(PROGRAM, "-p", folder + "/", "-c", "nginx.conf", "-s", "stop"));
            master.finish();
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }
}
