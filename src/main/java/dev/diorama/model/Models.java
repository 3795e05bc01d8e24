package dev.diorama.model;

import dev.diorama.guard.Limits;
import dev.diorama.model.gltf.GlbReader;

/** Reads a model file of any format, told from its bytes. The same bytes always give the same model. */
public final class Models {
    private Models() {}

    public static boolean recognises(byte[] bytes) {
        return GlbReader.recognises(bytes);
    }

    /** Refuses a damaged or unsupported file as invalid, and one past the limits as too large. */
    public static Model read(byte[] bytes, Limits limits) {
        return GlbReader.read(bytes, limits);
    }
}
