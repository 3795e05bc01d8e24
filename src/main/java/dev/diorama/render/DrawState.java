package dev.diorama.render;

import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.Primitive;
import dev.diorama.material.Material;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that items must share to be drawn in one call; the rest of a material travels with each instance. The page's
 * counterpart is draw-state.js.
 *
 * @param drawnAs the mesh's own primitive, or lines for a wireframe
 */
record DrawState(
        Mesh mesh,
        Primitive drawnAs,
        @Nullable Texture texture,
        AlphaMode alphaMode,
        boolean lit,
        boolean doubleSided,
        boolean clockwise) {

    static DrawState of(Mesh mesh, Material material, boolean mirrored) {
        Primitive drawnAs =
                material.wireframe() && mesh.primitive() == Primitive.TRIANGLES ? Primitive.LINES : mesh.primitive();
        boolean solid = drawnAs == Primitive.TRIANGLES;
        // Not a wireframe: on a sharp edge two lines with different normals would fight for the same pixels.
        boolean lightable = mesh.primitive() == Primitive.TRIANGLES ? solid : mesh.normals() != null;
        return new DrawState(
                mesh,
                drawnAs,
                mesh.uvs() == null ? null : material.texture(Slot.COLOR),
                material.alphaMode(),
                !material.unlit() && lightable,
                solid && material.doubleSided(),
                solid && mirrored);
    }

    boolean isBlended() {
        return alphaMode == AlphaMode.BLEND;
    }

    boolean cullsBackFaces() {
        return drawnAs == Primitive.TRIANGLES && !doubleSided;
    }

    /** How many instances each item takes: two if its back faces are blended before its front faces. */
    int passes() {
        return doubleSided && isBlended() ? 2 : 1;
    }

    Set<Feature> features() {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        for (Feature feature : Feature.values()) {
            if (has(feature)) {
                features.add(feature);
            }
        }
        return features;
    }

    private boolean has(Feature feature) {
        return switch (feature) {
            case POINTS -> drawnAs == Primitive.POINTS;
            case LINES -> drawnAs == Primitive.LINES;
            case LIT -> lit;
            case NORMALS -> lit && mesh.normals() != null;
            case COLORS -> mesh.colors() != null;
            case TEXTURE -> texture != null;
            case DOUBLE_SIDED -> doubleSided;
            case MASK -> alphaMode == AlphaMode.MASK;
            case BLEND -> isBlended();
            case BACK_THEN_FRONT -> passes() == 2;
        };
    }
}
