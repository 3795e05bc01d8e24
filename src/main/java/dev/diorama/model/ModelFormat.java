package dev.diorama.model;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of model file, from the one that can say most to the one that can say least. */
public enum ModelFormat {
    GLB("glb"),
    GLTF("gltf"),
    FBX("fbx"),
    COLLADA("dae"),
    OBJ("obj"),
    THREE_MF("3mf"),
    PLY("ply"),
    STL("stl");

    private final String extension;

    ModelFormat(String extension) {
        this.extension = extension;
    }

    /** The format that a file's name stands for, in any letter case. */
    static @Nullable ModelFormat ofName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> lower.endsWith("." + format.extension))
                .findFirst()
                .orElse(null);
    }

    /** The usual end of a file's name, without the dot. It is also the format's name in the API. */
    public String extension() {
        return extension;
    }
}
