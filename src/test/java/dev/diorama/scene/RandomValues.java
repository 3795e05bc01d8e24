package dev.diorama.scene;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Camera;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Spatial;
import dev.diorama.view.camera.ViewRequest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded poses, meshes, components and views, with the awkward ones well represented. */
final class RandomValues {
    static final List<String> MESH_IDS = List.of("a", "b", "c");

    private final Random random;
    /** Hiding or collapsing a node takes its whole subtree out of the test, so deep scenes need these to be rare. */
    private final int oddOneIn;

    RandomValues(Random random, int oddOneIn) {
        this.random = random;
        this.oddOneIn = oddOneIn;
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Vec3 vector(double size) {
        return new Vec3(random.nextDouble(-size, size), random.nextDouble(-size, size), random.nextDouble(-size, size));
    }

    /** Sometimes on a coarse grid, so that boxes share their sides exactly. */
    Vec3 position(double spread) {
        Vec3 position = vector(oneIn(30) ? 10 * spread : spread);
        return oneIn(4) ? Vec3.of(position.toJoml().div(spread).round().mul(spread)) : position;
    }

    Quat rotation() {
        return oneIn(3)
                ? Quat.IDENTITY
                : Quat.normalized(
                        random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    }

    Vec3 scale() {
        if (oneIn(oddOneIn)) {
            return oneOf(List.of(Vec3.ZERO, new Vec3(1, 0, 1), vector(2), vector(2), vector(2)));
        }
        return oneIn(5) ? new Vec3(-1, 1, 1) : Vec3.ONE;
    }

    Pose pose(double spread) {
        return oneIn(oddOneIn)
                ? new Pose.Affine(vector(1), vector(1), vector(1), position(spread))
                : new Pose.Trs(position(spread), rotation(), scale());
    }

    /** Off its origin, and sometimes empty, a lone point, or long with vertices that are not in use. */
    MeshSource mesh() {
        int vertices = oneOf(List.of(0, 1, 3, 4, 6, 6, 150));
        double offset = random.nextDouble(-2, 2);
        double[] positions =
                random.doubles(vertices * 3L, offset - 1, offset + 1).toArray();
        return MeshSource.builder()
                .mode(MeshMode.POINTS)
                .positions(positions)
                .indices(vertices > 6 ? random.ints(8, 0, vertices).toArray() : null)
                .build();
    }

    Components components() {
        Components.Builder components = Components.NONE.toBuilder();
        components.visible = !oneIn(2 * oddOneIn);
        components.set(Spatial.NEVER_CULLED, oneIn(3 * oddOneIn));
        components.set(Spatial.PIN_WORLD, oneIn(3 * oddOneIn));
        components.material = oneIn(4) ? material() : null;
        components.set(Light.TYPE, oneIn(50) ? new Light(Light.Type.POINT, Color.WHITE, 1, null, 0, 0) : null);
        if (oneIn(8)) {
            List<Part> parts = Stream.generate(() -> new Part(SizedMesh.of(mesh().mesh()), Material.WHITE))
                    .limit(random.nextInt(4))
                    .toList();
            components.origin = new Components.Origin("placer", 0, parts);
        }
        if (oneIn(5)) {
            List<Double> size = List.of(1.0, oneOf(List.of(1.0, 3.0)), 1.0);
            components.mesh = new MeshRef.BuiltIn(new Shape(ShapeKind.BOX, Map.of("size", size)));
        } else if (!oneIn(3)) {
            components.mesh = new MeshRef.Stored(oneOf(MESH_IDS));
        }
        return components.build();
    }

    private MaterialOverride material() {
        Color color = oneIn(2) ? Color.linear(random.nextInt(3) / 2.0, 0, 0, 1) : null;
        Double roughness = oneIn(2) ? random.nextInt(3) / 2.0 : null;
        Double opacity = oneIn(4) ? 0.5 : null;
        return new MaterialOverride(
                color, null, roughness, null, opacity, null, null, null, null, null, null, null, null);
    }

    /** A view from within the scene towards {@code target}, with each depth plane given or left to be fitted. */
    ViewRequest view(Vec3 target, double spread) {
        Camera.Lens lens = oneIn(3)
                ? new Camera.Orthographic(random.nextDouble(1, 2 * spread))
                : new Camera.Perspective(random.nextDouble(10, 120));
        Vec3 eye = Vec3.of(vector(oneIn(4) ? 4 * spread : spread).toJoml().add(target.toJoml()));
        Double near = oneIn(2) ? random.nextDouble(0.01, spread / 2) : null;
        Double far = oneIn(2) ? random.nextDouble(spread, 4 * spread) : null;
        return new ViewRequest(
                null, eye, target, vector(1), lens, null, near, far, random.nextInt(100, 900), 400, null, null);
    }
}
