package dev.diorama.model.urdf;

import dev.diorama.guard.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds macros that were not expanded. Expanding them takes Python and the packages that they include. */
final class Xacro {
    /** Early xacro needed no prefix. */
    private static final Set<String> BARE = Set.of("macro", "include", "property");

    /** Expanded files still have substitutions elsewhere, as in the settings of Gazebo's plugins. */
    private static final Set<String> READ = Set.of("link", "joint", "material");

    private Xacro() {}

    static void refuseIn(Tag robot) {
        String trace = traceIn(robot);
        if (trace != null) {
            throw Refusal.invalid("The file is xacro that has not been expanded: " + trace
                    + ". Expand it, and upload the result with its meshes: xacro robot.urdf.xacro -o robot.urdf");
        }
    }

    /** The first sign of xacro, for a message; null if there is none. */
    static @Nullable String traceIn(Tag robot) {
        for (Tag top : robot.children()) {
            if (isMacro(top) || BARE.contains(top.name())) {
                return trace(top, "<" + top.name() + ">");
            }
            Deque<Tag> pending = new ArrayDeque<>(READ.contains(top.name()) ? List.of(top) : List.of());
            while (!pending.isEmpty()) {
                Tag tag = pending.remove();
                if (isMacro(tag)) {
                    return trace(tag, "<" + tag.name() + ">");
                }
                for (String value : tag.attributes().values()) {
                    if (value.contains("${") || value.contains("$(")) {
                        return trace(tag, value);
                    }
                }
                pending.addAll(tag.children());
            }
        }
        return null;
    }

    private static boolean isMacro(Tag tag) {
        return tag.name().startsWith("xacro:");
    }

    private static String trace(Tag tag, String text) {
        return "line " + tag.line() + " has " + Refusal.quote(text);
    }
}
