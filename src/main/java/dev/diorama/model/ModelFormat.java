package dev.diorama.model;

/** The kinds of model file. */
public enum ModelFormat {
    GLB("glb"),
    GLTF("gltf"),
    OBJ("obj"),
    STL("stl"),
    PLY("ply"),
    COLLADA("dae"),
    FBX("fbx"),
    THREE_MF("3mf");

    private final String extension;

    ModelFormat(String extension) {
        this.extension = extension;
    }

    /** The usual end of a file's name, without the dot. It is also the format's name in the API. */
    public String extension() {
        return extension;
    }
}
