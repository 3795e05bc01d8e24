package dev.diorama.cli;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A model, and the file that its picture goes to. */
record Job(ModelFile model, Path picture) {
    /**
     * Gives {@code a/chair.glb} the picture {@code a/chair.png}. The model's ending stays in the name where two would
     * share it, or where it lies beside the model and could be that of a texture. If that is not enough, a number
     * follows. Letter case does not count, since many file systems ignore it.
     */
    static List<Job> named(List<ModelFile> models, Path output, String extension) {
        Map<String, Long> wanted = models.stream()
                .collect(Collectors.groupingBy(
                        model -> key(target(model, output, stem(model), extension)), Collectors.counting()));
        Set<String> taken = new HashSet<>();
        List<Job> jobs = new ArrayList<>();
        for (ModelFile model : models) {
            Path brief = target(model, output, stem(model), extension);
            boolean clashes = wanted.getOrDefault(key(brief), 0L) > 1 || areNeighbours(brief, model.path());
            String name = clashes ? escapedName(model) : stem(model);
            Path picture = target(model, output, name, extension);
            for (int number = 2; !taken.add(key(picture)); number++) {
                picture = target(model, output, name + "-" + number, extension);
            }
            jobs.add(new Job(model, picture));
        }
        return jobs;
    }

    private static Path target(ModelFile model, Path output, String escapedName, String extension) {
        Path name =
                Path.of(URI.create("file:///" + escapedName + "." + extension)).getFileName();
        return output.resolve(model.root().relativize(model.path())).resolveSibling(name);
    }

    private static String stem(ModelFile model) {
        return escapedName(model).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** A URI keeps a name's bytes. Its text would lose them under a locale that lacks the characters. */
    private static String escapedName(ModelFile model) {
        String path = model.path().toUri().getRawPath();
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static String key(Path picture) {
        return picture.toUri().normalize().getPath().toLowerCase(Locale.ROOT);
    }

    private static boolean areNeighbours(Path one, Path other) {
        try {
            return Files.isSameFile(one.resolveSibling("."), other.resolveSibling("."));
        } catch (IOException notMadeYet) {
            return false;
        }
    }
}
