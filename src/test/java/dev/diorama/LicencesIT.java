package dev.diorama;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** {@code docs/licences.md} names the libraries that the jar holds, and no others. */
class LicencesIT {
    private static final String LIBRARIES = "BOOT-INF/lib/";

    /** A Maven group, or a group and an artifact. */
    private static final Pattern COORDINATES = Pattern.compile("`([\\w-]+[.:][\\w.:-]+)`");

    @Test
    void thePageAndTheJarHaveTheSameLibraries() throws IOException {
        List<Path> jars = bundledJars();
        List<String> listed = Files.readAllLines(Path.of("docs", "licences.md")).stream()
                .filter(line -> line.startsWith("|"))
                .flatMap(row -> COORDINATES.matcher(row.split("\\|", -1)[1]).results())
                .map(match -> match.group(1))
                .toList();

        assertThat(jars).as("the libraries in target/diorama.jar").isNotEmpty();
        assertThat(jars.stream().filter(jar -> listed.stream().noneMatch(name -> names(name, jar))))
                .as("libraries that docs/licences.md lacks")
                .isEmpty();
        assertThat(listed.stream().filter(name -> jars.stream().noneMatch(jar -> names(name, jar))))
                .as("libraries in docs/licences.md that the jar lacks")
                .isEmpty();
    }

    /** As they lie in Maven's repository, whose folders are their coordinates. */
    private static List<Path> bundledJars() throws IOException {
        try (ZipFile jar = new ZipFile("target/diorama.jar")) {
            Set<String> entries = jar.stream().map(ZipEntry::getName).collect(Collectors.toSet());
            return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .map(Path::of)
                    .filter(path -> entries.contains(LIBRARIES + path.getFileName()))
                    .toList();
        }
    }

    private static boolean names(String coordinates, Path jar) {
        String[] parts = coordinates.split(":", -1);
        Path artifact = jar.getParent().getParent();
        return artifact.getParent().endsWith(parts[0].replace('.', '/'))
                && (parts.length == 1 || artifact.endsWith(parts[1]));
    }
}
