package dev.diorama.model.export;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.model.export.GeometryWriter.Geometry;
import dev.diorama.model.gltf.data.GlbBuilder;
import dev.diorama.scene.component.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** Writes what nodes draw. Nodes that draw the same share a mesh. */
final class MeshWriter {
    /** Shapes of many sizes get vertices of their own until there are this many, and after that share a scaled mesh. */
    private static final long MOST_BAKED_VERTICES = 500_000;

    /** A mesh that lies this many times its size from its origin would lose its detail in floats. */
    private static final double FAR = 100;

    private static final double LEAST_SIZE = 0.1;

    /**
     * A mesh in the file.
     *
     * @param placement where it lies in its node; unless that is the identity, it needs a node of its own
     */
    record Written(int index, Pose.Trs placement) {}

    private record Wanted(List<Part> parts, boolean skinned, int targets) {}

    private final GlbBuilder glb;
    private final GeometryWriter geometries;
    private final MaterialWriter materials;
    private final Map<Wanted, Written> meshes = new HashMap<>();
    private final Map<SizedMesh, Mesh> baked = new HashMap<>();
    private long bakedVertices;

    MeshWriter(GlbBuilder glb, Set<String> warnings) {
        this.glb = glb;
        geometries = new GeometryWriter(glb);
        materials = new MaterialWriter(glb, warnings);
    }

    Written of(List<Part> parts, boolean skinned, int targets) {
        Wanted wanted = new Wanted(parts, skinned, targets);
        Written known = meshes.get(wanted);
        if (known == null) {
            known = write(wanted);
            meshes.put(wanted, known);
        }
        return known;
    }

    private Written write(Wanted wanted) {
        List<Part> parts = wanted.parts();
        SizedMesh first = parts.get(0).geometry();
        if (parts.size() == 1
                && first.isStretched()
                && bakedVertices > MOST_BAKED_VERTICES
                && !baked.containsKey(first)) {
            Written unit =
                    of(List.of(new Part(SizedMesh.of(first.mesh()), parts.get(0).material())), false, 0);
            return new Written(unit.index(), new Pose.Trs(Vec3.ZERO, Quat.IDENTITY, first.scale()));
        }
        Vec3 origin = wanted.skinned() || wanted.targets() > 0 ? Vec3.ZERO : origin(parts);
        ObjectNode mesh = GlbBuilder.object();
        for (Part part : parts) {
            Geometry geometry = new Geometry(
                    baked.computeIfAbsent(part.geometry(), this::bake), origin, wanted.skinned(), wanted.targets());
            mesh.withArrayProperty("primitives")
                    .add(geometries.primitive(geometry).put("material", materials.of(part)));
        }
        return new Written(glb.add("meshes", mesh), new Pose.Trs(origin, Quat.IDENTITY, Vec3.ONE));
    }

    private Mesh bake(SizedMesh sized) {
        bakedVertices += sized.isStretched() ? sized.mesh().vertexCount() : 0;
        return sized.baked();
    }

    private static Vec3 origin(List<Part> parts) {
        Aabb box = parts.stream()
                .map(part -> requireNonNull(part.geometry().bounds()))
                .reduce(Aabb::union)
                .orElseThrow();
        boolean fitsFloats =
                !isFar(box.center(), box.min().toJoml().distance(box.max().toJoml()))
                        || parts.stream()
                                .map(part -> part.geometry().mesh().positions())
                                .allMatch(all -> IntStream.range(0, all.limit())
                                        .allMatch(i -> all.get(i) == (float) all.get(i)));
        return fitsFloats ? Vec3.ZERO : box.center();
    }

    static boolean isFar(Vec3 place, double size) {
        return place.toJoml().length() > FAR * Math.max(size, LEAST_SIZE);
    }
}
