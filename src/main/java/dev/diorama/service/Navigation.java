package dev.diorama.service;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Budget;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.RetainedSize;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.navigation.Navigator;
import dev.diorama.navigation.Trip;
import dev.diorama.navigation.search.Path;
import dev.diorama.navigation.search.Triangulation;
import dev.diorama.navigation.tile.Agent;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Part;
import dev.diorama.service.request.Read;
import dev.diorama.service.runtime.Settings;
import dev.diorama.view.list.ExtraItem;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Paths and walkable surfaces of the service's scenes. */
@Service
public final class Navigation {
    /** In metres: clear of the ground, from which the surface may stray by half as much. */
    private static final double DRAWN_ABOVE = 0.04;

    private static final Material DRAWN = Material.builder()
            .color(Color.ofHex("#00b4ff"))
            .opacity(0.5)
            .alphaMode(Material.AlphaMode.BLEND)
            .unlit(true)
            .doubleSided(true)
            .build();

    private record Drawn(String scene, String name) {}

    /** For the clients that come for what a draw list has named. */
    private final BudgetedCache<Drawn, Mesh> drawn = new BudgetedCache<>(
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)), Budget.HEAP.limit() / 16);

    private final Scenes scenes;
    private final Navigator navigator;

    Navigation(Scenes scenes, Settings settings, MeterRegistry registry) {
        this.scenes = scenes;
        this.navigator = new Navigator(settings.limits().toQueryLimits());
        FunctionCounter.builder("diorama.navigation.tiles", navigator, Navigator::tilesBuilt)
                .description("Tiles of navigation meshes that were built")
                .register(registry);
    }

    public Navigator.Answer<List<Path>> paths(Read read, List<Trip> trips, Set<String> exclude) {
        return navigator.paths(reading(read), trips, exclude);
    }

    public Navigator.Answer<Mesh> surface(Read read, Agent agent, List<String> exclude) {
        return navigator.surface(reading(read), agent, exclude);
    }

    /** The default agent's surface as a view draws it; null if there is none. */
    public @Nullable ExtraItem draw(Read read, List<String> exclude) {
        Navigator.Answer<Mesh> surface = surface(read, Agent.DEFAULT, exclude);
        Mesh mesh = surface.value();
        if (mesh.bounds() == null) {
            return null;
        }
        drawn.put(new Drawn(read.scene(), mesh.hash()), mesh, RetainedSize.of(mesh));
        Vec3 lift = Vec3.of(surface.up().up().toJoml().mul(DRAWN_ABOVE));
        return new ExtraItem(new Part(SizedMesh.of(mesh), DRAWN), lift);
    }

    /** The surface that a draw list has named, or null if the name is not of one that the scene has. */
    public @Nullable Mesh drawn(Read read, String name) {
        if (!name.startsWith(Triangulation.NAME_PREFIX)) {
            return null;
        }
        // It refuses a scene that has gone.
        scenes.readContent(read, (graph, time) -> graph.revision());
        Drawn key = new Drawn(read.scene(), name);
        Mesh known = drawn.get(key);
        if (known != null) {
            return known;
        }
        // Another instance may have made the list.
        Mesh made = surface(read, Agent.DEFAULT, List.of()).value();
        return made.hash().equals(name) ? made : null;
    }

    private Navigator.Reading reading(Read read) {
        return new Navigator.Reading() {
            @Override
            public <T> T read(BiFunction<SceneGraph, Double, T> reader) {
                return scenes.read(read, reader::apply);
            }
        };
    }
}
