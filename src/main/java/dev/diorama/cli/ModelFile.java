package dev.diorama.cli;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.model.Model;
import dev.diorama.model.Models;
import dev.diorama.model.tiles.Previews;
import dev.diorama.model.tiles.TiledModels;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A model on disk.
 *
 * @param root the folder that was given, or the file's own; nothing outside it is read, but for the package of a robot
 */
public record ModelFile(Path path, Path root) {
    /** Reads the model with its side files. Of a tiled one, it gives the coarser tiles. */
    public Model read(Limits limits) throws IOException {
        try (ScratchFile file = ScratchFile.reading(path)) {
            if (TiledModels.recognises(file)) {
                return Previews.of(file, new ImportLimits(limits, ImportLimits.DEFAULT.streamedBytes()));
            }
        }
        limits.checkUploadBytes(Files.size(path));
        Memory.reserve(Files.size(path), "Reading the file");
        Path real = path.resolveSibling("").toRealPath().resolve(path.getFileName());
        return Models.read(
                Files.readAllBytes(path), new FilesOnDisk(real, root.toRealPath(), new DiskReader(limits)), limits);
    }
}
