package dev.diorama.model.fbx;

import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.file.FbxRecord;
import org.jspecify.annotations.Nullable;

/** One attribute of a mesh, such as its normals, given for each corner, control point or polygon, or once. */
final class FbxLayer {
    private enum Mapping {
        CORNER,
        POINT,
        POLYGON,
        ALL
    }

    private final Mapping mapping;
    private final double[] values;
    private final double[] indices;
    private final int width;
    private boolean lacking;

    private FbxLayer(Mapping mapping, double[] values, double[] indices, int width) {
        this.mapping = mapping;
        this.values = values;
        this.indices = indices;
        this.width = width;
    }

    /** Null if it has no values, or with a warning if it does not say what they belong to. */
    static @Nullable FbxLayer of(FbxRecord element, String array, int width, FbxObject owner, Loading loading) {
        double[] values = element.get(array).numbers();
        Mapping mapping = switch (element.get("MappingInformationType").text(0)) {
            case "ByPolygonVertex" -> Mapping.CORNER;
            case "ByVertice", "ByVertex", "ByControlPoint" -> Mapping.POINT;
            case "ByPolygon" -> Mapping.POLYGON;
            case "AllSame" -> Mapping.ALL;
            default -> null;
        };
        if (values.length < width) {
            return null;
        }
        if (mapping == null) {
            loading.warn("The " + element.name() + " of " + owner.quoted() + " has no known mapping, and is left out.");
            return null;
        }
        FbxRecord indices = element.get(array.equals("Colors") ? "ColorIndex" : array + "Index");
        boolean direct = element.get("ReferenceInformationType").text(0).equals("Direct");
        return new FbxLayer(mapping, values, direct ? new double[0] : indices.numbers(), width);
    }

    int width() {
        return width;
    }

    /** Whether a value was asked for that the file should have had. An index of -1 says that there is none. */
    boolean isLacking() {
        return lacking;
    }

    double get(int corner, int point, int polygon, int component, double absent) {
        double at = switch (mapping) {
            case CORNER -> corner;
            case POINT -> point;
            case POLYGON -> polygon;
            case ALL -> 0;
        };
        if (indices.length > 0) {
            at = at < indices.length ? indices[(int) at] : Double.NaN;
        }
        if (at >= 0 && (at + 1) * width <= values.length) {
            double value = values[((int) at) * width + component];
            return Double.isFinite(value) ? value : absent;
        }
        lacking |= at != -1;
        return absent;
    }
}
