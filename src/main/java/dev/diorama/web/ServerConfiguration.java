package dev.diorama.web;

import dev.diorama.guard.Limits;
import jakarta.servlet.MultipartConfigElement;
import java.util.Arrays;
import org.apache.catalina.Pipeline;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Tomcat's part in the API's rules. */
@Configuration(proxyBeanMethods = false)
class ServerConfiguration {
    private static final int MULTIPART_FRAMING_BYTES = 1 << 20;

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> tomcat() {
        return factory -> {
            // A client that asks before it sends a large body is refused before it has sent any.
            factory.addConnectorCustomizers(connector -> connector.setProperty("continueResponseTiming", "onRead"));
            factory.addContextCustomizers(context -> {
                StandardHost host = (StandardHost) context.getParent();
                Pipeline pipeline = host.getPipeline();
                Arrays.stream(pipeline.getValves())
                        .filter(ErrorReportValve.class::isInstance)
                        .forEach(pipeline::removeValve);
                host.setErrorReportValveClass(ProblemValve.class.getName());
                pipeline.addValve(new ProblemValve());
            });
        };
    }

    @Bean
    MultipartConfigElement multipart(Limits limits) {
        return new MultipartConfigElement("", limits.uploadBytes(), limits.uploadBytes() + MULTIPART_FRAMING_BYTES, 0);
    }
}
