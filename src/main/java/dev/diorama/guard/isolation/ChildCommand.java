package dev.diorama.guard.isolation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How a child process is started: with this process's runtime and classes, and with none of its secrets. */
final class ChildCommand {
    private static final List<String> FLAGS = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Xms16m",
            "-XX:MaxRAMPercentage=50",
            "-XX:-UsePerfData",
            "-Djava.awt.headless=true",
            // Standard output carries the replies, and a crash must leave no files behind.
            "-Xlog:disable",
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED");

    /** In capitals. Windows loads its own libraries from SystemRoot, and spells its names in any case. */
    private static final Set<String> KEPT_VARIABLES = Set.of(
            "LANG",
            "LC_ALL",
            "LC_CTYPE",
            "LD_LIBRARY_PATH",
            "DYLD_LIBRARY_PATH",
            "SYSTEMROOT",
            "WINDIR",
            "TEMP",
            "TMP");

    private static final String NESTED_JAR_LAUNCHER = "org.springframework.boot.loader.launch.PropertiesLauncher";

    private ChildCommand() {}

    static ProcessBuilder builder() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.equals("java.io.tmpdir") || name.startsWith("org.lwjgl."))
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        String main = ChildMain.class.getName();
        command.addAll(isInNestedJar() ? List.of("-Dloader.main=" + main, NESTED_JAR_LAUNCHER) : List.of(main));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeIf(name -> !isKept(name));
        return builder;
    }

    static boolean isKept(String variable) {
        return KEPT_VARIABLES.contains(variable.toUpperCase(Locale.ROOT));
    }

    private static boolean isInNestedJar() {
        return ChildMain.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()
                .startsWith("jar:nested:");
    }
}
