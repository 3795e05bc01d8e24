package dev.diorama;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.cli.Commands;
import dev.diorama.guard.HeapWatch;
import dev.diorama.service.runtime.RendererWarmup;
import java.io.PrintWriter;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.ComponentScan;
import picocli.CommandLine.ExitCode;

/** Starts the service, or runs a command. */
@SpringBootConfiguration(proxyBeanMethods = false)
@ComponentScan
@ConfigurationPropertiesScan
public class Diorama {
    public static void main(String[] args) {
        if (Commands.isCommand(args)) {
            System.exit(Commands.run(
                    args, new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8)));
        }
        SettingNames.complaint(args).ifPresent(Diorama::refuseStart);

        HeapWatch.start();
        SpringApplication service = new SpringApplication(Diorama.class);
        RendererWarmup warmup = new RendererWarmup();
        service.addInitializers(warmup);
        service.addListeners(warmup, new NearMisses(Diorama::refuseStart));
        service.run(args);
    }

    private static void refuseStart(String complaint) {
        System.err.println(complaint);
        System.exit(ExitCode.USAGE);
    }
}
