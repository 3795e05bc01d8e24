package dev.diorama;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.diorama.guard.Implementations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each may use only those before it. */
    private static final List<String> PACKAGES = Stream.of(
                    "guard",
                    "geometry",
                    "material",
                    "animation",
                    "scene",
                    "view",
                    "query",
                    "navigation",
                    "physics",
                    "json",
                    "model",
                    "edit",
                    "render",
                    "thumbnail",
                    "codec",
                    "store",
                    "cli",
                    "service",
                    "web")
            .map(name -> "dev.diorama." + name + "..")
            .toList();

    private static final JavaClasses SOURCE = new ClassFileImporter().importPath("target/classes");

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        classes()
                .that()
                .resideOutsideOfPackage("dev.diorama")
                .should()
                .resideInAnyPackage(between(0, PACKAGES.size()))
                .check(SOURCE);
    }

    @Test
    void noPackageUsesALaterOne() {
        for (int cut = 1; cut < PACKAGES.size(); cut++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(between(0, cut))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(PACKAGES.get(cut))
                    .check(SOURCE);
        }
    }

    @Test
    void allBeforeTheStoreIsPlainJava() {
        noClasses()
                .that()
                .resideInAnyPackage(between(0, PACKAGES.indexOf("dev.diorama.store..")))
                // It only uses Spring's scanner of the class path, as a library.
                .and()
                .doNotBelongToAnyOf(Implementations.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..")
                .check(SOURCE);
    }

    @Test
    void thereIsNoCycleAmongPackages() {
        slices().matching("dev.diorama.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void onlyTheSceneUsesItsKernel() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.diorama.scene..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.diorama.scene.kernel")
                .check(SOURCE);
    }

    @Test
    void noFolderOfSourceHasMoreThan25Files() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
            assertThat(files.filter(file -> file.toString().matches(".*(?<!package-info)\\.(java|js)"))
                            .collect(Collectors.groupingBy(Path::getParent, Collectors.counting())))
                    .isNotEmpty()
                    .allSatisfy((folder, count) ->
                            assertThat(count).as("%s", folder).isLessThanOrEqualTo(25));
        }
    }

    private static String[] between(int from, int to) {
        return PACKAGES.subList(from, to).toArray(String[]::new);
    }
}
