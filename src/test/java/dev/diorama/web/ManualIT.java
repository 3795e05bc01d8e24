package dev.diorama.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's commands work, and its links lead somewhere. {@link JarIT} has the README on the jar. */
class ManualIT {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern PAGE = Pattern.compile("docs/[\\w-]+\\.md");

    @Test
    void eachPagesCommandsWorkAfterTheReadmes(@TempDir Path folder) throws IOException {
        TestServer api = TestServer.shared();
        StringBuilder output = new StringBuilder(Manual.run(Manual.README, api, folder));

        for (Path page : Manual.pages()) {
            output.append(Manual.run(page, api, folder));
        }

        assertThat(output).contains("\"hits\":[{\"node\":\"crate\"");
        assertThat(folder.toFile().list()).contains("eye.png", "capture.zip", "demo.glb", "demo.json");
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(Files.readString(Manual.README))
                .contains(Manual.pages().stream().map(page -> "(" + page + ")").toList());
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(Manual.pages());
        pages.addAll(List.of(Manual.README, Path.of("CONTRIBUTING.md"), Path.of("CHANGELOG.md")));
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void everyPageThatTheCodeOrTheReferenceNamesExists() throws IOException {
        List<String> named = new ArrayList<>();
        for (String top :
                List.of("api.yaml", "Dockerfile", "scripts", "src/main/java", "src/main/resources/static/js")) {
            try (Stream<Path> files = Files.walk(Path.of(top))) {
                for (Path file : files.filter(Files::isRegularFile)
                        .filter(file -> !file.toString().contains("node_modules"))
                        .toList()) {
                    PAGE.matcher(Files.readString(file, ISO_8859_1)).results().forEach(page -> named.add(page.group()));
                }
            }
        }
        assertThat(named).isNotEmpty().allMatch(page -> Files.exists(Path.of(page)));
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
