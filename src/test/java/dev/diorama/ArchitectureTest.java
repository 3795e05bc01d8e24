package dev.diorama;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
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
                    "model",
                    "edit",
                    "render",
                    "thumbnail",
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
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..")
                .check(SOURCE);
    }

    private static String[] between(int from, int to) {
        return PACKAGES.subList(from, to).toArray(String[]::new);
    }
}
