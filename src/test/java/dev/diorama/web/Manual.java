package dev.diorama.web;

import static java.util.stream.Collectors.joining;

import dev.diorama.material.TestHdr;
import dev.diorama.model.TestFiles;
import dev.diorama.model.TestGlb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under {@code docs}, as files. */
final class Manual {
    static final Path README = Path.of("README.md");

    /** A block that JSON with a 4xx status follows is one that shows an error. */
    private static final Pattern BLOCK = Pattern.compile("```sh\n([^`]*)```(\\s*```json\n[^`]*\"status\":4)?");

    private static final String STRICT_CURL = """
            curl() { command curl -sS --fail "$@" || { echo "That was: curl $*"; return 1; }; }
            """;

    private Manual() {}

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("docs"))) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    /**
     * Runs a page's commands in order, against this server, and returns their output. Left out are those that start
     * programs, set up tokens, or show an error. Any other refusal fails.
     */
    static String run(Path page, Client api, Path folder) throws IOException {
        String commands = BLOCK.matcher(Files.readString(page))
                .results()
                .filter(block -> block.group(2) == null && !block.group(1).contains("DIORAMA_TOKEN"))
                .flatMap(block -> block.group(1).lines())
                .filter(line -> !line.matches("(java|zip|(python3 )?scripts/|examples/|openapi-generator-cli|  -p ).*"))
                .collect(joining("\n"))
                .replace("localhost:8080", "localhost:" + api.port());
        for (String model : List.of("robot.glb", "duck.glb")) {
            Files.write(folder.resolve(model), TestGlb.textured().bytes());
        }
        Files.write(folder.resolve("chair.zip"), TestFiles.zippedObj().bytes());
        Files.write(folder.resolve("sunset.hdr"), TestHdr.flat(8, 4, (x, y) -> 0x80808000 | TestHdr.ONE));
        return Program.run(folder, "bash", "-ec", STRICT_CURL + commands);
    }
}
