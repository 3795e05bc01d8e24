package dev.diorama.web.connection;

import dev.diorama.service.runtime.Admission;
import dev.diorama.service.runtime.Settings;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** Sizes Tomcat by the limit on requests, and has its connections watched. */
@Component
class ConnectionConfiguration implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    private static final int CONNECTIONS_PER_THREAD = 4;

    private final int threads;
    private final int connections;
    private final SlowClients slowClients;

    ConnectionConfiguration(Admission admission, Settings settings, SlowClients slowClients) {
        // Half as many again for clients that are slow, and for the probes.
        this.threads = admission.limit() + Math.max(32, admission.limit() / 2);
        this.connections = CONNECTIONS_PER_THREAD * threads
                + settings.limits().viewers()
                + settings.limits().listeners();
        this.slowClients = slowClients;
    }

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        factory.setProtocol(WatchedProtocol.class.getName());
        // Spring sets its own numbers in customizers of the connector, which run in order and after those of the
        // protocol.
        factory.addConnectorCustomizers(connector -> {
            WatchedProtocol protocol = (WatchedProtocol) connector.getProtocolHandler();
            protocol.setMaxThreads(threads);
            protocol.setMaxConnections(connections);
            protocol.setAcceptCount(threads);
            slowClients.watch(protocol);
        });
    }
}
