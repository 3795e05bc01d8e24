package dev.diorama.cli;

import dev.diorama.model.FileTree;
import dev.diorama.model.SideFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that a robot on disk may name: those of the folder that was given, and those of its own ROS package. */
final class PackageOnDisk implements FileTree {
    private static final int MOST_LISTED = 50_000;

    /** Where robots lie in a package, beside the folder of its meshes. */
    private static final Set<String> USUAL_FOLDERS = Set.of("urdf", "robots");

    private final Path top;
    private final DiskReader reader;
    private final Map<String, Path> files = new TreeMap<>();

    private PackageOnDisk(Path top, DiskReader reader) {
        this.top = top;
        this.reader = reader;
    }

    /** Both folders are real paths. */
    static Place around(Path folder, String name, Path root, DiskReader reader) {
        Path own = packageOf(folder);
        PackageOnDisk tree = new PackageOnDisk(own.startsWith(root) ? root : own, reader);
        tree.list(own);
        return new Place(tree, tree.pathOf(folder.resolve(name)));
    }

    private static Path packageOf(Path folder) {
        for (Path above = folder; above != null; above = above.getParent()) {
            if (Files.isRegularFile(above.resolve("package.xml"))) {
                return above;
            }
        }
        return USUAL_FOLDERS.contains(String.valueOf(folder.getFileName()))
                ? Objects.requireNonNull(folder.getParent())
                : folder;
    }

    /** From the package outwards, so that what is near is found in a large tree too. */
    private void list(Path own) {
        Set<Path> seen = new HashSet<>();
        for (Path start = own; start != null && start.startsWith(top); start = start.getParent()) {
            seen.add(start);
            Deque<Path> pending = new ArrayDeque<>(Set.of(start));
            while (!pending.isEmpty() && seen.size() < MOST_LISTED) {
                try (Stream<Path> entries = Files.list(pending.remove())) {
                    entries.limit(MOST_LISTED)
                            .filter(entry ->
                                    !String.valueOf(entry.getFileName()).startsWith(".") && seen.add(entry))
                            .forEach(entry -> add(entry, pending));
                } catch (IOException | UncheckedIOException ignored) {
                    // A file that is not found gets its own warning.
                }
            }
        }
    }

    private void add(Path entry, Deque<Path> folders) {
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            folders.add(entry);
        } else if (FilesOnDisk.within(top, entry) != null) {
            files.put(pathOf(entry), entry);
        }
    }

    private String pathOf(Path file) {
        return top.relativize(file).toString().replace('\\', '/');
    }

    @Override
    public Set<String> paths() {
        return Collections.unmodifiableSet(files.keySet());
    }

    @Override
    public byte[] read(String path) {
        return reader.read(Objects.requireNonNull(files.get(path)), path);
    }

    @Override
    public SideFiles beside(String path) {
        return new FilesOnDisk(Objects.requireNonNull(files.get(path)), top, reader);
    }
}
