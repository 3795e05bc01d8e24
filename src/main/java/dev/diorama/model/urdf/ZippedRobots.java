package dev.diorama.model.urdf;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Text;
import dev.diorama.model.Zip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the robot in a zip, whatever its file is called. */
final class ZippedRobots {
    private static final int GLANCE = 64;

    /** A licence may come before the root. */
    private static final int LONGEST_PROLOG = 64 << 10;

    /** From the best to take. Those that cannot be read still keep the zip from passing for one of its meshes. */
    private enum Kind {
        READY,
        DAMAGED,
        XACRO,
        /** Macros for other files to include. */
        NAMELESS_XACRO
    }

    private record Candidate(String path, Kind kind) {}

    private static final Comparator<Candidate> ORDER = Comparator.comparing(Candidate::kind)
            .thenComparing(candidate -> !isNamedUrdf(candidate.path()))
            .thenComparingLong(
                    candidate -> candidate.path().chars().filter(c -> c == '/').count());

    private ZippedRobots() {}

    /** Null if the zip holds none. */
    static @Nullable String choose(Zip zip, Loading loading) {
        List<Candidate> found = new ArrayList<>();
        for (String path : zip.paths()) {
            if (isNamedUrdf(path) || Memory.scratch(() -> startsAsRobot(zip, path))) {
                byte[] file = zip.read(path);
                Kind kind = Memory.scratch(() -> kindOf(path, file));
                if (kind != null) {
                    found.add(new Candidate(path, kind));
                }
            }
        }
        found.sort(ORDER);
        List<String> urdfs = found.stream()
                .filter(candidate -> candidate.kind() == Kind.READY || isNamedUrdf(candidate.path()))
                .map(Candidate::path)
                .toList();
        if (urdfs.size() > 1) {
            loading.warn("The zip holds " + urdfs.size() + " URDFs, and " + Refusal.quote(urdfs.get(0))
                    + " is taken. Choose another with ?entry=: " + Text.some(urdfs.subList(1, urdfs.size()))
                    + ".");
        }
        return found.isEmpty() ? null : found.get(0).path();
    }

    private static boolean isNamedUrdf(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".urdf");
    }

    private static boolean startsAsRobot(Zip zip, String path) {
        return XmlText.couldStart(Text.withoutMark(zip.start(path, GLANCE)))
                && XmlText.hasRoot(Text.withoutMark(zip.start(path, LONGEST_PROLOG)), Robot.ROOT);
    }

    /** Null for another file with that root, as an SRDF or Gazebo's settings are. */
    private static @Nullable Kind kindOf(String path, byte[] file) {
        Tag robot;
        try {
            robot = Tag.parse(file);
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.INVALID) {
                throw refusal;
            }
            return Kind.DAMAGED;
        }
        if (Xacro.traceIn(robot) != null) {
            return robot.optional("name") == null ? Kind.NAMELESS_XACRO : Kind.XACRO;
        }
        return robot.first("link") != null ? Kind.READY : isNamedUrdf(path) ? Kind.DAMAGED : null;
    }
}
