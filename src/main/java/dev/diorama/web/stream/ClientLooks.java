package dev.diorama.web.stream;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.Mesh;
import dev.diorama.material.Material;
import dev.diorama.scene.Part;
import dev.diorama.web.wire.DrawListJson.FullMaterial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pairs of mesh and material that one client knows by number. */
final class ClientLooks {
    record Definition(int id, String mesh, FullMaterial material) {}

    private record Key(Mesh mesh, Material material) {
        static Key of(Part part) {
            return new Key(part.geometry().mesh(), part.material());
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

    int acquire(Part part) {
        Entry entry = known.computeIfAbsent(Key.of(part), key -> {
            int id = ids.take();
            defined.add(new Definition(id, key.mesh().hash(), FullMaterial.of(key.material())));
            return new Entry(id);
        });
        entry.users++;
        return entry.id;
    }

    void release(Part part) {
        Key key = Key.of(part);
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
