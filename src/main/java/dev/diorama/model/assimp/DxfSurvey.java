package dev.diorama.model.assimp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Text;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Goes through a DXF for its unit, and for all that Assimp leaves out or misplaces without a word. */
final class DxfSurvey {
    /** Entities that Assimp reads, and those that only frame others. */
    private static final Set<String> READ =
            Set.of("3DFACE", "LINE", "POLYLINE", "VERTEX", "SEQEND", "INSERT", "BLOCK", "ENDBLK", "VIEWPORT", "ATTDEF");

    private static final Set<String> DRAWN = Set.of("3DFACE", "LINE", "POLYLINE");

    /** By the value of {@code $INSUNITS}. */
    private static final Map<Integer, Double> METRES = Map.of(
            1, 0.0254, 2, 0.3048, 3, 1609.344, 4, 0.001, 5, 0.01, 6, 1.0, 7, 1000.0, 10, 0.9144, 13, 1e-6, 14, 0.1);

    /** Of a polyline's flags. */
    private static final int POLYGON_MESH = 16;

    private final Warnings warnings;
    private final Set<String> leftOut = new TreeSet<>();
    private String section = "";
    private String entity = "";
    private double metresPerUnit = 1;
    private boolean drawsAny;

    DxfSurvey(ByteBuffer file, Warnings warnings) {
        this.warnings = warnings;
        Iterator<String> lines = ISO_8859_1
                .decode(file.duplicate())
                .toString()
                .stripLeading()
                .lines()
                .iterator();
        String variable = "";
        while (lines.hasNext()) {
            int code = (int) number(lines.next());
            String value = lines.hasNext() ? lines.next().strip() : "";
            if (code == 0) {
                open(value);
            } else if (code == 2 && entity.equals("SECTION")) {
                section = value;
                entity = "";
            } else if (code == 9) {
                variable = value;
            } else if (code == 70 && section.equals("HEADER") && variable.equals("$INSUNITS")) {
                setUnit((int) number(value));
            } else if (section.equals("ENTITIES") || section.equals("BLOCKS")) {
                check(code, value);
            }
        }
        if (!drawsAny) {
            throw Refusal.invalid("has no 3DFACE, LINE or POLYLINE, which are all that is read"
                    + (leftOut.isEmpty() ? "" : "; it has " + Text.some(leftOut))
                    + ". Export it as a mesh, such as OBJ or STL");
        }
        if (!leftOut.isEmpty()) {
            warnings.add("Entities of these kinds are left out: " + Text.some(leftOut) + ".");
        }
    }

    /** 1 if the file names no unit. */
    double metresPerUnit() {
        return metresPerUnit;
    }

    private void open(String kind) {
        entity = kind;
        drawsAny |= DRAWN.contains(kind);
        if (kind.equals("ENDSEC")) {
            section = "";
        } else if ((section.equals("ENTITIES") || section.equals("BLOCKS")) && !READ.contains(kind)) {
            leftOut.add(kind);
        }
    }

    private void setUnit(int code) {
        metresPerUnit = METRES.getOrDefault(code, 1.0);
        if (code != 0 && !METRES.containsKey(code)) {
            warnings.add("The unit with the code " + code + " is not known, so lengths are as written.");
        }
    }

    private void check(int code, String value) {
        boolean insert = entity.equals("INSERT");
        if (insert && code >= 41 && code <= 43 && number(value) != 1) {
            warnings.add("Blocks that are inserted with a scale may be misplaced. Explode them before the export.");
        } else if (insert && (code == 70 || code == 71) && number(value) > 1) {
            warnings.add("Of an array of blocks only the first is shown. Explode it before the export.");
        } else if (entity.equals("POLYLINE") && code == 70 && ((int) number(value) & POLYGON_MESH) != 0) {
            warnings.add("Polygon meshes are shown as lines; only polyface meshes have faces.");
        } else if (entity.equals("VERTEX") && code == 42 && number(value) != 0) {
            warnings.add("The arcs of polylines are shown as straight lines.");
        } else if ((insert || entity.equals("POLYLINE")) && code == 230 && number(value) != 1) {
            warnings.add("Blocks and polylines with an extrusion direction of their own are misplaced.");
        } else if (code == 420) {
            warnings.add("True colours are left out; only indexed colours are read.");
        }
    }

    private static double number(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return -1;
        }
    }
}
