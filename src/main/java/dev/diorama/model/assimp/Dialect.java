package dev.diorama.model.assimp;

/** The formats that Assimp is given. */
public enum Dialect {
    /** Only for {@link dev.diorama.model.Edition#FIRST}: Assimp misplaces pivots and geometric transforms. */
    FBX("fbx", "The FBX"),
    COLLADA("dae", "The COLLADA file"),
    THREE_DS("3ds", "The 3DS file"),
    DXF("dxf", "The DXF file");

    final String extension;

    /** Starts a refusal. */
    final String subject;

    Dialect(String extension, String subject) {
        this.extension = extension;
        this.subject = subject;
    }
}
