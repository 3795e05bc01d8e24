package dev.diorama.model.gltf;

import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.material.Texture.Wrap;
import java.util.List;
import java.util.stream.Stream;

/** The numbers that glTF takes over from OpenGL, for those who read them and those who write them. */
public final class GltfCodes {
    public static final int NEAREST = 9728;
    public static final int LINEAR = 9729;

    /** By their codes. */
    static final List<MeshMode> MODES = List.of(
            MeshMode.POINTS,
            MeshMode.LINES,
            MeshMode.LINE_LOOP,
            MeshMode.LINE_STRIP,
            MeshMode.TRIANGLES,
            MeshMode.TRIANGLE_STRIP,
            MeshMode.TRIANGLE_FAN);

    private GltfCodes() {}

    /** The mode of a plain list of these. */
    public static int of(Primitive primitive) {
        return MODES.indexOf(
                switch (primitive) {
                    case POINTS -> MeshMode.POINTS;
                    case LINES -> MeshMode.LINES;
                    case TRIANGLES -> MeshMode.TRIANGLES;
                });
    }

    public static int of(Wrap wrap) {
        return switch (wrap) {
            case REPEAT -> 10497;
            case CLAMP -> 33071;
            case MIRROR -> 33648;
        };
    }

    /** An unknown code repeats. */
    static Wrap wrap(long code) {
        return Stream.of(Wrap.values())
                .filter(wrap -> of(wrap) == code)
                .findFirst()
                .orElse(Wrap.REPEAT);
    }
}
