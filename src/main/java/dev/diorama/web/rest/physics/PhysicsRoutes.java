package dev.diorama.web.rest.physics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.edit.Edit;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.json.JsonOutput;
import dev.diorama.json.Value;
import dev.diorama.physics.Impulse;
import dev.diorama.physics.Simulation;
import dev.diorama.physics.capture.BodyState;
import dev.diorama.physics.world.Motion;
import dev.diorama.service.Scenes;
import dev.diorama.service.physics.Simulator;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.web.access.Access;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.body.JsonInput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}")
class PhysicsRoutes {
    private static final double SECONDS_UNTIL_REST = 10;

    /** Only a dry run has {@code poses}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Report(
            double seconds,
            boolean atRest,
            List<String> moved,
            List<List<String>> contacts,
            @Nullable Map<String, PoseJson> poses) {}

    /** In the parent's space, as a node has them. For a body with a joint they include the joint's motion. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record PoseJson(
            Vec3 position,
            Quat rotation,
            @Nullable List<Double> matrix,
            @Nullable Double joint) {
        static PoseJson of(BodyState state) {
            Pose pose = state.joint() == null ? state.pose() : state.joint().move(state.pose(), state.jointValue());
            return new PoseJson(
                    pose.position(),
                    Poses.rotation(pose),
                    pose instanceof Pose.Affine
                            ? DoubleStream.of(pose.toMatrix().get(new double[16]))
                                    .boxed()
                                    .toList()
                            : null,
                    state.joint() == null ? null : state.jointValue());
        }
    }

    private final Scenes scenes;
    private final Simulator simulator;
    private final RequestBodies bodies;
    private final JsonInput json;

    PhysicsRoutes(Scenes scenes, Simulator simulator, RequestBodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.simulator = simulator;
        this.bodies = bodies;
        this.json = json;
    }

    @PostMapping("/simulate")
    void simulate(Exchange exchange) throws IOException {
        Read read = exchange.read(exchange.readQuery(List.of()));
        Write write = exchange.terms();
        Value body = json.value(bodies.json(exchange)).object(List.of("seconds", "untilRest", "dryRun", "nodes"));
        Simulation simulation = simulation(body);
        if (body.merged("dryRun", false, false, Value::bool)) {
            Simulator.Run run = run(exchange, read, simulation);
            Map<String, PoseJson> poses = new LinkedHashMap<>();
            run.result().motions().stream()
                    .filter(Motion::hasMoved)
                    .forEach(motion -> poses.put(motion.id(), PoseJson.of(motion.after())));
            answer(exchange, run.revision(), report(run.result(), poses));
            return;
        }
        Access.of(exchange.request.getUserPrincipal()).checkWrite();
        if (read.revision() != null || read.at() != null) {
            throw Refusal.invalid("The past cannot be written. Send \"dryRun\": true with revision or at.");
        }
        Receipt receipt = scenes.prepareAndWrite(write, () -> {
            Simulator.Run run = run(exchange, read, simulation);
            Edit.Outcome outcome = new Edit.Outcome(false, null, null, null, report(run.result(), null));
            return scene -> {
                run.result().writeTo(scene.graph(), run.revision());
                return outcome;
            };
        });
        answer(exchange, receipt.revision(), requireNonNull(receipt.outcome().report()));
    }

    @PostMapping("/impulse")
    void impulse(Exchange exchange) throws IOException {
        Write write = exchange.liveWrite();
        Value body = json.value(bodies.json(exchange)).object(List.of("node", "impulse", "point"));
        exchange.answer(simulator.strike(
                write,
                new Impulse(
                        body.required("node").text(),
                        body.required("impulse").vector(),
                        body.optional("point", Value::vector))));
    }

    private static Simulation simulation(Value body) {
        boolean untilRest = body.merged("untilRest", false, false, Value::bool);
        Double seconds = body.optional("seconds", given -> given.between(0, Simulation.LONGEST));
        if (seconds == null && !untilRest) {
            throw body.invalid("needs 'seconds', or \"untilRest\": true");
        }
        return new Simulation(
                seconds != null ? seconds : SECONDS_UNTIL_REST,
                untilRest,
                body.optional(
                        "nodes", ids -> ids.elements().stream().map(Value::text).toList()));
    }

    private Simulator.Run run(Exchange exchange, Read read, Simulation simulation) {
        Simulator.Run run = simulator.run(read, simulation);
        if (!run.warnings().isEmpty()) {
            exchange.warn(run.warnings());
        }
        return run;
    }

    private static String report(Simulation.Result result, @Nullable Map<String, PoseJson> poses) {
        return JsonOutput.toText(
                new Report(result.seconds(), result.atRest(), result.moved(), result.contacts(), poses));
    }

    /** The revision is put before the report's own fields. */
    private static void answer(Exchange exchange, long revision, String report) throws IOException {
        exchange.revision(revision)
                .bytes(
                        MediaType.APPLICATION_JSON_VALUE,
                        ("{\"revision\":" + revision + "," + report.substring(1) + "\n").getBytes(UTF_8));
    }
}
