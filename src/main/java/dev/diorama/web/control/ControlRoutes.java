package dev.diorama.web.control;

import dev.diorama.edit.Edit;
import dev.diorama.edit.control.ControlEditor;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.ControlTable;
import dev.diorama.scene.control.Control;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Write;
import dev.diorama.web.events.Events;
import dev.diorama.web.rest.exchange.Exchange;
import dev.diorama.web.rest.exchange.RequestBodies;
import dev.diorama.web.wire.Page;
import dev.diorama.web.wire.body.JsonInput;
import dev.diorama.web.wire.control.ControlInput;
import dev.diorama.web.wire.control.ControlJson;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/scenes/{scene}/controls")
class ControlRoutes {
    private final Scenes scenes;
    private final Events events;
    private final RequestBodies bodies;
    private final JsonInput json;

    ControlRoutes(Scenes scenes, Events events, RequestBodies bodies, JsonInput json) {
        this.scenes = scenes;
        this.events = events;
        this.bodies = bodies;
        this.json = json;
    }

    @GetMapping
    void list(Exchange exchange) throws IOException {
        Value query = exchange.readQuery(List.of("limit", "cursor"));
        int limit = Page.limit(query);
        String from = Page.position(query, Function.identity());
        List<ControlJson> rest = scenes
                .read(exchange.read(query), (graph, time) -> {
                    exchange.revision(graph.revision());
                    return ControlJson.allOf(graph);
                })
                .stream()
                .dropWhile(control -> from != null && !control.id().equals(from))
                .toList();
        if (from != null && rest.isEmpty()) {
            throw new Refusal(Refusal.Kind.GONE, "The control at the cursor has been deleted. Start the list again.");
        }
        exchange.json(new Page<>(
                rest.stream().limit(limit).toList(),
                rest.size() > limit ? Page.cursor(rest.get(limit).id()) : null));
    }

    @GetMapping("/{id}")
    void get(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        exchange.json(scenes.read(exchange.read(exchange.readQuery(List.of())), (graph, time) -> {
            exchange.revision(graph.revision());
            return ControlJson.of(id, ControlEditor.existing(graph, id));
        }));
    }

    @PutMapping("/{id}")
    void put(Exchange exchange) throws IOException {
        String id = Ids.check(exchange.path("id"));
        Write write = exchange.liveWrite().creatingScene().onControl(id);
        Value body = json.value(bodies.json(exchange));
        Control control = ControlInput.whole(body, id);
        exchange.answer(scenes.write(
                write, scene -> new Edit.Outcome(scene.controls().put(id, control, body.mentions("value")), null)));
    }

    @PatchMapping("/{id}")
    void patch(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        Write write = exchange.liveWrite().onControl(id);
        Value body = json.value(bodies.json(exchange));
        exchange.answer(scenes.write(
                write,
                Edit.of(scene -> scene.controls()
                        .patch(id, current -> ControlInput.patched(body, id, current), body.mentions("value")))));
    }

    @DeleteMapping("/{id}")
    void delete(Exchange exchange) throws IOException {
        String id = exchange.path("id");
        exchange.answer(scenes.write(
                exchange.liveWrite().onControl(id),
                Edit.of(scene -> scene.controls().delete(id))));
    }

    @PostMapping("/{id}/press")
    void press(Exchange exchange) {
        exchange.query();
        String scene = exchange.path("scene");
        String id = exchange.path("id");
        long revision = scenes.read(Read.now(scene), (graph, time) -> {
            Control.Type type = ControlEditor.existing(graph, id).type();
            if (type != Control.Type.BUTTON) {
                throw Refusal.invalid("Control " + Refusal.quote(id) + " is a " + Names.of(type)
                        + ", and only a button is pressed. PATCH its 'value'.");
            }
            return graph.revision();
        });
        events.press(scene, new ControlTable.Setting(id, true, revision));
        exchange.noContent();
    }
}
