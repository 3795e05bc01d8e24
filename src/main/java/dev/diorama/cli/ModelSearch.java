package dev.diorama.cli;

import dev.diorama.model.ModelFormat;
import dev.diorama.model.Models;
import dev.diorama.model.tiles.TiledModels;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Finds the models among files and folders. */
public final class ModelSearch extends SimpleFileVisitor<Path> {
    private static final List<String> ENDINGS = Stream.concat(
                    Models.formats().stream().map(ModelFormat::extension),
                    Stream.concat(TiledModels.EXTENSIONS.stream(), Stream.of("zip")))
            .map(ending -> "." + ending)
            .toList();

    private final Path root;
    private final BiConsumer<Path, String> unreadable;
    private final List<ModelFile> found = new ArrayList<>();

    private ModelSearch(Path root, BiConsumer<Path, String> unreadable) {
        this.root = root;
        this.unreadable = unreadable;
    }

    /** A file that is named counts whatever its ending. Each is listed once, and in the same order every time. */
    public static List<ModelFile> in(List<Path> inputs, BiConsumer<Path, String> unreadable) {
        Map<Path, ModelFile> files = new LinkedHashMap<>();
        for (Path input : inputs) {
            try {
                for (ModelFile file : in(input, unreadable)) {
                    files.putIfAbsent(file.path().toAbsolutePath().normalize(), file);
                }
            } catch (IOException e) {
                unreadable.accept(input, Progress.reason(e));
            }
        }
        return List.copyOf(files.values());
    }

    static String endings() {
        return String.join(" ", ENDINGS);
    }

    private static List<ModelFile> in(Path input, BiConsumer<Path, String> unreadable) throws IOException {
        if (!Files.readAttributes(input, BasicFileAttributes.class).isDirectory()) {
            return List.of(new ModelFile(input, input.resolveSibling("")));
        }
        ModelSearch search = new ModelSearch(input, unreadable);
        // The folder itself may be a link, which a walk would not enter.
        try (Stream<Path> entries = Files.list(input)) {
            for (Path entry : entries.toList()) {
                Files.walkFileTree(entry, search);
            }
        }
        search.found.sort(Comparator.comparing(ModelFile::path));
        return search.found;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        if (!isHidden(file) && ENDINGS.stream().anyMatch(name::endsWith) && Files.isRegularFile(file)) {
            found.add(new ModelFile(file, root));
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        unreadable.accept(file, Progress.reason(failure));
        return FileVisitResult.CONTINUE;
    }

    private static boolean isHidden(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith(".") || name.equals("__MACOSX");
    }
}
