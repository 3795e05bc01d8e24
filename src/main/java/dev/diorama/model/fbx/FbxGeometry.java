package dev.diorama.model.fbx;

import dev.diorama.geometry.polygon.Polygons;
import dev.diorama.guard.Limits;
import dev.diorama.model.Loading;
import dev.diorama.model.fbx.file.FbxObject;
import dev.diorama.model.fbx.file.FbxRecord;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mesh or a line, cut into pieces of one material and one kind of primitive, whose equal corners share a vertex. */
final class FbxGeometry {
    private static final int MOST_UV_SETS = 8;
    private static final int BYTES_PER_CORNER = 12;
    private static final int BYTES_PER_VERTEX = 48;

    /** The tip of a cone may have thousands of vertices, and comparing with them all would take quadratic time. */
    private static final int MOST_COMPARED = 16;

    /** @param corners of one primitive: 1, 2 or 3 */
    record Kind(int material, int corners) {}

    /** Each vertex is known by a corner that has it, with that corner's control point and polygon. */
    final class Piece {
        final Kind kind;
        final IntList indices = new IntArrayList();
        final IntList points = new IntArrayList();
        private final IntList corners = new IntArrayList();
        private final IntList polygons = new IntArrayList();
        private final Int2IntOpenHashMap newestAtPoint = new Int2IntOpenHashMap();
        private final IntList olderAtPoint = new IntArrayList();

        private Piece(Kind kind) {
            this.kind = kind;
            newestAtPoint.defaultReturnValue(-1);
        }

        double get(FbxLayer layer, int vertex, int component, double absent) {
            return layer.get(corners.getInt(vertex), points.getInt(vertex), polygons.getInt(vertex), component, absent);
        }

        private void add(int corner, int point, int polygon) {
            int vertex = newestAtPoint.get(point);
            for (int tried = 1; vertex >= 0 && !matches(vertex, corner, point, polygon); tried++) {
                vertex = tried < MOST_COMPARED ? olderAtPoint.getInt(vertex) : -1;
            }
            if (vertex < 0) {
                vertex = points.size();
                if (vertex % 16 == 0) {
                    loading.reserve(16L * BYTES_PER_VERTEX);
                }
                olderAtPoint.add(newestAtPoint.put(point, vertex));
                corners.add(corner);
                points.add(point);
                polygons.add(polygon);
            }
            indices.add(vertex);
        }

        private boolean matches(int vertex, int corner, int point, int polygon) {
            for (FbxLayer layer : layers) {
                for (int i = 0; i < layer.width(); i++) {
                    if (get(layer, vertex, i, 0) != layer.get(corner, point, polygon, i, 0)) {
                        return false;
                    }
                }
            }
            return true;
        }
    }

    final double[] positions;
    final @Nullable FbxLayer normals;
    final @Nullable FbxLayer colors;
    final List<FbxLayer> uvs = new ArrayList<>();
    final List<String> uvNames = new ArrayList<>();

    private final FbxObject owner;
    private final Loading loading;
    private final List<FbxLayer> layers = new ArrayList<>();
    private final Map<Kind, Piece> pieces = new LinkedHashMap<>();

    /** @param owner the model that messages name, since geometries seldom have names */
    FbxGeometry(FbxObject source, FbxObject owner, Loading loading) {
        this.owner = owner;
        this.loading = loading;
        boolean line = source.subtype().equals("Line");
        positions = source.get(line ? "Points" : "Vertices").numbers();
        if (!Arrays.stream(positions).allMatch(Limits::isUsable)) {
            throw FbxRecord.damaged("the mesh of " + owner.quoted() + " has a vertex that is not finite");
        }
        normals = FbxLayer.of(source.get("LayerElementNormal"), "Normals", 3, owner, loading);
        colors = FbxLayer.of(source.get("LayerElementColor"), "Colors", 4, owner, loading);
        for (FbxRecord element : source.record().all("LayerElementUV")) {
            FbxLayer set = uvs.size() < MOST_UV_SETS ? FbxLayer.of(element, "UV", 2, owner, loading) : null;
            if (set != null) {
                uvs.add(set);
                uvNames.add(element.get("Name").text(0));
            }
        }
        Stream.of(normals, colors).filter(Objects::nonNull).forEach(layers::add);
        layers.addAll(uvs);
        cut(
                source.get(line ? "PointsIndex" : "PolygonVertexIndex").numbers(),
                line,
                FbxLayer.of(source.get("LayerElementMaterial"), "Materials", 1, owner, loading));
    }

    Collection<Piece> pieces() {
        return pieces.values();
    }

    boolean lacksValues() {
        return layers.stream().anyMatch(FbxLayer::isLacking);
    }

    /** The last corner of each polygon or line has its index inverted. */
    private void cut(double[] corners, boolean line, @Nullable FbxLayer materials) {
        loading.reserve((long) BYTES_PER_CORNER * corners.length);
        IntList ring = new IntArrayList();
        for (int corner = 0, polygon = 0; corner < corners.length; corner++) {
            int index = (int) corners[corner];
            int point = index < 0 ? ~index : index;
            if (point >= positions.length / 3) {
                throw FbxRecord.damaged("the mesh of " + owner.quoted() + " names vertex " + point + ", but has "
                        + positions.length / 3);
            }
            ring.add(point);
            if (index < 0 || corner == corners.length - 1) {
                int first = corner + 1 - ring.size();
                int material = materials == null ? 0 : (int) materials.get(first, ring.getInt(0), polygon, 0, 0);
                add(ring, first, polygon++, new Kind(material, Math.min(ring.size(), line ? 2 : 3)));
                ring.clear();
            }
        }
        if (corners.length == 0) {
            loading.reserve(4L * positions.length);
            for (int point = 0; point < positions.length / 3; point++) {
                add(IntList.of(point), point, point, new Kind(0, 1));
            }
        }
    }

    private void add(IntList ring, int first, int polygon, Kind kind) {
        Piece piece = pieces.computeIfAbsent(kind, any -> {
            loading.reserve(2000);
            return new Piece(kind);
        });
        if (kind.corners() == 3) {
            for (int place : Polygons.triangulate(positions, ring)) {
                piece.add(first + place, ring.getInt(place), polygon);
            }
        } else {
            for (int i = 0; i < Math.max(1, 2 * (ring.size() - 1)); i++) {
                piece.add(first + (i + 1) / 2, ring.getInt((i + 1) / 2), polygon);
            }
        }
    }
}
