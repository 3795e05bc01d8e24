package dev.diorama.cli;

import dev.diorama.model.FileNames;
import dev.diorama.model.FileTree;
import dev.diorama.model.Name;
import dev.diorama.model.SideFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files around a model on disk. No path or link leads out of its root. */
final class FilesOnDisk implements SideFiles {
    // How far a file that is not where the model says is looked for, from the model's folder down.
    private static final int SEARCHED_LEVELS = 3;
    private static final int MOST_SEARCHED = 20_000;

    private final Path root;
    private final Path folder;
    private final String name;
    private final DiskReader reader;
    private @Nullable FileNames nearby;

    /** The model's folder and the root are real paths. */
    FilesOnDisk(Path model, Path root, DiskReader reader) {
        this.root = root;
        this.folder = model.resolveSibling("");
        this.name = String.valueOf(model.getFileName());
        this.reader = reader;
    }

    @Override
    public FileTree.Place place() {
        return PackageOnDisk.around(folder, name, root, reader);
    }

    @Override
    public byte @Nullable [] find(String reference) {
        Path file = inside(reference.replace('\\', '/'));
        if (file == null) {
            Name closest = nearby().closest(Name.of(reference));
            file = closest == null ? null : inside(closest.text());
        }
        return file == null ? null : reader.read(file, folder.relativize(file).toString());
    }

    @Override
    public @Nullable Name otherImage(Name reference) {
        Name other = nearby().otherImage(reference);
        return other == null || inside(other.text()) == null ? null : other;
    }

    private @Nullable Path inside(String path) {
        try {
            return within(root, folder.resolve(path));
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** The real path of a file, unless that lies outside the root. */
    static @Nullable Path within(Path root, Path path) {
        try {
            Path file = path.toRealPath();
            return file.startsWith(root) && Files.isRegularFile(file) ? file : null;
        } catch (IOException e) {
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
}
