package dev.diorama.geometry.shape;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.guard.Memory;

/** The meshes that shapes of every size share. */
final class UnitMeshes {

    private static final float SMALLEST_PROPORTION = 1e-12f;

    /** Holds a mesh for as long as anything uses it, so that a scene takes the same memory however it was built. */
    private static final LoadingCache<Key, Mesh> CACHE =
            Caffeine.newBuilder().weakValues().build(key -> Memory.scratch(() -> create(key)));

    private record Key(ShapeKind kind, UpAxis up, float proportion) {}

    private UnitMeshes() {}

    /** {@code proportion} is the one number, if any, that stretching cannot change. */
    static Mesh get(ShapeKind kind, UpAxis up, double proportion) {
        // As a float it is the same for shapes that differ only in size, however their ratios were rounded.
        return CACHE.get(new Key(kind, up, Math.max((float) proportion, SMALLEST_PROPORTION)));
    }

    private static Mesh create(Key key) {
        UpAxis up = key.up();
        return switch (key.kind()) {
            case BOX -> StraightShapes.box(up);
            case PLANE -> StraightShapes.plane(up);
            case AXES -> StraightShapes.axes();
            case GRID -> StraightShapes.grid(up, (int) key.proportion());
            case SPHERE -> RoundShapes.capsule(up, 0.5);
            case CAPSULE -> RoundShapes.capsule(up, key.proportion());
            case CYLINDER -> RoundShapes.cylinder(up);
            case CONE -> RoundShapes.cone(up);
            case TORUS -> RoundShapes.torus(up, key.proportion());
            case ARROW -> RoundShapes.arrow(up, key.proportion());
        };
    }
}
