package dev.diorama.model.obj;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Material;
import dev.diorama.model.Loading;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The materials of an OBJ's MTL files. Each is made when it is first used, so unused textures cost nothing. */
final class MtlLibrary {
    private static final int BYTES_PER_STATEMENT = 200;
    /** A {@code #} within a name starts none. */
    private static final Pattern COMMENT = Pattern.compile("(?i)(?<=\\.mtl\"?)\\s+#.*");

    private static final Pattern BETWEEN_FILES = Pattern.compile("(?i)(?<=\\.mtl)\\s+");

    private final SideFiles files;
    private final Loading loading;
    private final Set<String> added = new HashSet<>();
    private final Map<String, MtlMaterial> definitions = new HashMap<>();
    private final Map<String, Material> materials = new HashMap<>();
    private boolean incomplete;

    MtlLibrary(SideFiles files, Loading loading) {
        this.files = files;
        this.loading = loading;
    }

    /** One statement may name several files, and a name may hold spaces. */
    void add(String names) {
        for (String name : BETWEEN_FILES
                .splitAsStream(COMMENT.matcher(names).replaceFirst("").replace("\"", ""))
                .filter(added::add)
                .toList()) {
            byte[] file = files.find(name);
            if (file == null) {
                incomplete = true;
                loading.warn("The material file " + Refusal.quote(name)
                        + " is not part of the upload; zip it with the OBJ.");
            } else {
                read(name, file);
            }
        }
    }

    @Nullable
    Material find(@Nullable String name) {
        if (name == null) {
            return null;
        }
        MtlMaterial definition = definitions.get(name);
        if (definition == null) {
            if (!incomplete && !name.equals("(null)")) {
                loading.warn("The material " + Refusal.quote(name) + " is in no material file.");
            }
            return null;
        }
        return materials.computeIfAbsent(name, any -> definition.build(loading));
    }

    private void read(String name, byte[] file) {
        loading.count(file.length);
        String folder = name.substring(0, Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
        Words words = new Words(Text.withoutMark(file), "The material file " + Refusal.quote(name));
        MtlMaterial current = null;
        for (; words.findWord(); words.skipLine()) {
            loading.reserve(BYTES_PER_STATEMENT);
            if (words.take("newmtl")) {
                current = new MtlMaterial(reference -> files.find(folder + reference));
                definitions.put(words.rest(), current);
            } else if (current != null) {
                current.readStatement(words);
            }
        }
    }
}
