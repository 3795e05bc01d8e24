package dev.diorama.web.rest;

import dev.diorama.codec.CommonForms;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.query.Pending;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.scan.Scan;
import dev.diorama.service.Scenes;
import dev.diorama.service.runtime.Settings;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.wire.sensor.ScanZip;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** A sweep of a lidar. */
@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class ScanRoutes {
    private record Started(long revision, double time, Pending<Scan> rest) {}

    private final Scenes scenes;
    private final QueryLimits limits;

    ScanRoutes(Scenes scenes, Settings settings) {
        this.scenes = scenes;
        this.limits = settings.limits().toQueryLimits();
    }

    @GetMapping("/scan")
    void scan(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("lidar", "exclude"));
        String lidar = query.optional("lidar", Value::text);
        if (lidar == null) {
            throw Refusal.invalid("A scan needs the query parameter 'lidar': the id of a node that has one.");
        }
        List<String> exclude = CommonForms.excluded(query);
        Started started = scenes.read(
                exchange.read(query),
                (graph, time) -> new Started(graph.revision(), time, Scan.start(graph, time, lidar, exclude, limits)));
        Scan scan = started.rest().finish();
        exchange.revision(started.revision()).header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=scan.zip");
        ScanZip.write(scan, started.revision(), started.time(), exchange.body("application/zip"));
    }
}
