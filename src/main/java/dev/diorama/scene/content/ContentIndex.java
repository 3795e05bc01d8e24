package dev.diorama.scene.content;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.material.image.Image;
import dev.diorama.scene.component.Part;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The meshes and images that a scene draws, by hash, for clients that fetch what a draw list names. */
public final class ContentIndex {
    private final Counted<Mesh> meshes = new Counted<>();
    private final Counted<Image> images = new Counted<>();

    /** How many parts draw points or lines of each width. */
    private final NavigableMap<Double, Integer> strokes = new TreeMap<>();

    public ContentIndex() {}

    public @Nullable Mesh mesh(String hash) {
        return meshes.find(hash);
    }

    public @Nullable Image image(String hash) {
        return images.find(hash);
    }

    /** In pixels: how far, both ways together, anything may be drawn beyond its bounds. */
    public double widestStroke() {
        return strokes.isEmpty() ? 0 : strokes.lastKey();
    }

    public void add(Part part) {
        countStroke(part, 1);
        Mesh mesh = part.geometry().mesh();
        meshes.add(mesh.hash(), mesh);
        part.material()
                .textures()
                .values()
                .forEach(texture -> images.add(texture.image().hash(), texture.image()));
    }

    public void remove(Part part) {
        countStroke(part, -1);
        meshes.remove(part.geometry().mesh().hash());
        part.material()
                .textures()
                .values()
                .forEach(texture -> images.remove(texture.image().hash()));
    }

    private void countStroke(Part part, int more) {
        if (part.stroke() > 0) {
            strokes.merge(part.stroke(), more, (users, change) -> users + change == 0 ? null : users + change);
        }
    }

    private static final class Counted<T> {
        private record Entry<T>(T content, int users) {}

        private final Map<String, Entry<T>> inUse = new HashMap<>();
        /** A viewer that is a frame behind a fast-changing mesh still finds it here, until the next collection. */
        private final Cache<String, T> retired =
                Caffeine.newBuilder().weakValues().build();

        @Nullable
        T find(String hash) {
            Entry<T> entry = inUse.get(hash);
            return entry != null ? entry.content() : retired.getIfPresent(hash);
        }

        void add(String hash, T content) {
            inUse.merge(hash, new Entry<>(content, 1), (old, one) -> new Entry<>(old.content(), old.users() + 1));
        }

        void remove(String hash) {
            Entry<T> entry = inUse.remove(hash);
            if (entry == null) {
                throw new IllegalStateException("Content was removed more often than it was added");
            }
            if (entry.users() > 1) {
                inUse.put(hash, new Entry<>(entry.content(), entry.users() - 1));
            } else {
                retired.put(hash, entry.content());
            }
        }
    }
}
