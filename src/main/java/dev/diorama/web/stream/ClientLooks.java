package dev.diorama.web.stream;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.material.Material;
import dev.diorama.scene.component.Part;
import dev.diorama.web.wire.view.FullMaterial;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ways to draw an item, apart from its place and pose, that one client knows by number. */
final class ClientLooks {
    /** {@code lights} has the indices of those that reach the item, unless all do. */
    @SuppressWarnings("ArrayRecordComponent") // It is only written.
    record Definition(
            int id,
            String mesh,
            FullMaterial material,
            int @Nullable [] lights,
            @Nullable Boolean shadowOnly) {}

    record Key(Mesh mesh, Material material, @Nullable BitSet lights, boolean shadowOnly) {
        static Key of(Part part, @Nullable BitSet lights, boolean shadowOnly) {
            return new Key(part.geometry().mesh(), part.material(), lights, shadowOnly);
        }

        Definition define(int id) {
            return new Definition(
                    id,
                    mesh.hash(),
                    FullMaterial.of(material),
                    lights == null ? null : lights.stream().toArray(),
                    shadowOnly ? Boolean.TRUE : null);
        }
    }

    private static final class Entry {
        final int id;
        int users;

        Entry(int id) {
            this.id = id;
        }
    }

    private final Map<Key, Entry> known = new HashMap<>();
    private final Numbers ids = new Numbers();
    private final List<Key> unused = new ArrayList<>();
    private List<Definition> defined = new ArrayList<>();

    int acquire(Key look) {
        Entry entry = known.computeIfAbsent(look, key -> {
            int id = ids.take();
            defined.add(key.define(id));
            return new Entry(id);
        });
        entry.users++;
        return entry.id;
    }

    void release(Key key) {
        if (--requireNonNull(known.get(key)).users == 0) {
            unused.add(key);
        }
    }

    /** Forgets what no item uses any more, as the client will, and returns what it must be told. */
    List<Definition> endFrame() {
        for (Key key : unused) {
            Entry entry = known.get(key);
            if (entry != null && entry.users == 0) {
                known.remove(key);
                ids.giveBack(entry.id);
            }
        }
        unused.clear();
        if (defined.isEmpty()) {
            return List.of();
        }
        List<Definition> definitions = defined;
        defined = new ArrayList<>();
        return definitions;
    }
}
