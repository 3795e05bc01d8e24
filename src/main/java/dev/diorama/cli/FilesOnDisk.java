package dev.diorama.cli;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.FileNames;
import dev.diorama.model.Name;
import dev.diorama.model.SideFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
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
            Name closest = nearby().closest(Name.of(reference));
            file = closest == null ? null : inside(closest.text());
        }
        return file == null ? null : read.computeIfAbsent(file, this::read);
    }

    @Override
    public @Nullable Name otherImage(Name reference) {
        Name other = nearby().otherImage(reference);
        return other == null || inside(other.text()) == null ? null : other;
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
            List<Path> files = new ArrayList<>();
            search(folder, SEARCHED_LEVELS, files);
            nearby = new FileNames(files.stream()
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .map(Name::of)
                    .toList());
        }
        return nearby;
    }

    /** Unlike {@link Files#walk}, this goes on after a folder that cannot be read. */
    private static void search(Path place, int levels, List<Path> found) {
        try (Stream<Path> entries = Files.list(place)) {
            entries.takeWhile(entry -> found.size() < MOST_SEARCHED).forEach(entry -> {
                found.add(entry);
                if (levels > 1 && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    search(entry, levels - 1, found);
                }
            });
        } catch (IOException | UncheckedIOException ignored) {
            // A file that is not found gets its own warning.
        }
    }

    private byte[] read(Path file) {
        try {
            readBytes += Files.size(file);
            limits.checkUploadBytes(readBytes);
            Memory.reserve(Files.size(file), "Reading a side file");
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw Refusal.invalid(
                    Refusal.quote(folder.relativize(file).toString()) + " cannot be read: " + Progress.reason(e));
        }
    }
}
