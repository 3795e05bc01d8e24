package dev.diorama.model.urdf;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Models;
import dev.diorama.model.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The mesh files of one robot, each read once. */
final class UrdfMeshes {
    private final PackageFiles files;
    private final Loading loading;
    private final Map<String, String> paths;
    private final Map<String, Optional<MeshFile>> read = new HashMap<>();

    /** Warns of all that are missing at once, since a bare URDF lacks dozens. */
    UrdfMeshes(List<String> references, PackageFiles files, Loading loading) {
        this.files = files;
        this.loading = loading;
        this.paths = files.locate(references);
        List<String> missing = references.stream()
                .filter(reference -> !paths.containsKey(reference))
                .distinct()
                .toList();
        if (!missing.isEmpty()) {
            loading.warn((missing.size() == 1
                            ? "The mesh " + Text.some(missing) + " is not part of the upload, and is left out."
                            : missing.size() + " meshes are not part of the upload, and are left out: "
                                    + Text.some(missing) + ".")
                    + (files.isAlone() ? " Upload a zip of the URDF's package." : ""));
        }
    }

    /** Null if it is missing or in a format that is not read. */
    @Nullable
    MeshFile get(String reference) {
        String path = paths.get(reference);
        return path == null ? null : read.computeIfAbsent(path, this::read).orElse(null);
    }

    private Optional<MeshFile> read(String path) {
        byte[] file = files.read(path);
        if (!Models.canRead(file)) {
            loading.warn("The mesh " + Refusal.quote(path) + " is in no format that is read, and is left out.");
            return Optional.empty();
        }
        return Optional.of(MeshFile.read(path, file, files.beside(path), loading));
    }
}
