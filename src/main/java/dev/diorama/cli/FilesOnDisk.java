package dev.diorama.cli;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.FileNames;
import dev.diorama.model.SideFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files around a model on disk. No path or link leads out of its root. */
final class FilesOnDisk implements SideFiles {
    // How far a file that is not where the model says is looked for, from the model's folder down.
    private static final int SEARCHED_LEVELS = 3;
    private static final int MOST_SEARCHED = 20_000;

    private final Path root;
    private final Path folder;
    private final Limits limits;
    private final Map<Path, byte[]> read = new HashMap<>();
    private long readBytes;
    private @Nullable FileNames nearby;

    FilesOnDisk(ModelFile model, Limits limits) throws IOException {
        root = model.root().toRealPath();
        folder = model.path().resolveSibling("").toRealPath();
        this.limits = limits;
    }

    @Override
    public byte @Nullable [] find(String reference) {
        Path file = inside(reference.replace('\\', '/'));
        if (file == null) {
            String closest = nearby().closest(FileNames.tidy(reference));
            file = closest == null ? null : inside(closest);
        }
        return file == null ? null : read.computeIfAbsent(file, this::read);
    }

    private @Nullable Path inside(String path) {
        try {
            Path file = folder.resolve(path).toRealPath();
            return file.startsWith(root) && Files.isRegularFile(file) ? file : null;
        } catch (IOException | InvalidPathException e) {
            return null;
        }
    }

    private FileNames nearby() {
        if (nearby == null) {
            try (Stream<Path> files = Files.walk(folder, SEARCHED_LEVELS)) {
                nearby = new FileNames(files.limit(MOST_SEARCHED)
                        .map(file -> folder.relativize(file).toString())
                        .sorted()
                        .toList());
            } catch (IOException | UncheckedIOException e) {
                nearby = new FileNames(List.of());
            }
        }
        return nearby;
    }

    private byte[] read(Path file) {
        try {
            readBytes += Files.size(file);
            limits.checkUploadBytes(readBytes);
            Memory.require(Files.size(file), "Reading a side file");
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw Refusal.invalid(
                    Refusal.quote(folder.relativize(file).toString()) + " cannot be read: " + Progress.reason(e));
        }
    }
}
