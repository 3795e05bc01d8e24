package dev.diorama.web;

import dev.diorama.render.Renderer;
import dev.diorama.render.RendererStatus;
import dev.diorama.service.Scenes;
import dev.diorama.store.database.Database;
import java.net.InetAddress;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.ApplicationListener;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriComponentsBuilder;

/** Prints where the service is, once it answers there. */
@Component
class Welcome implements ApplicationListener<ApplicationReadyEvent> {
    private final ServerProperties server;
    private final Renderer renderer;
    private final Scenes scenes;
    private final Database database;

    Welcome(ServerProperties server, Renderer renderer, Scenes scenes, Database database) {
        this.server = server;
        this.renderer = renderer;
        this.scenes = scenes;
        this.database = database;
    }

    @Override
    public void onApplicationEvent(ApplicationReadyEvent event) {
        InetAddress address = server.getAddress();
        boolean local =
                address == null || address.isAnyLocalAddress() || address.equals(InetAddress.getLoopbackAddress());
        String host = local || address == null ? "localhost" : address.getHostAddress();
        String base = UriComponentsBuilder.newInstance()
                .scheme(server.getSsl() != null && server.getSsl().isEnabled() ? "https" : "http")
                .host(host.contains(":") ? "[" + host + "]" : host)
                .port(event.getApplicationContext().getEnvironment().getProperty("local.server.port"))
                .path(String.valueOf(
                        event.getApplicationContext().getEnvironment().getProperty("server.servlet.context-path", "")))
                .build()
                .toUriString();
        RendererStatus device = renderer.status();
        System.out.println("\nDiorama is ready."
                + "\n  Viewer    " + base + (scenes.ids().contains("showcase") ? "/view/showcase" : "/")
                + "\n  API docs  " + base + "/docs"
                + "\n  Store     " + database.location()
                + "\n  Renderer  " + (device.available() ? device.name() : "none. " + device.problem())
                + "\n");
    }
}
