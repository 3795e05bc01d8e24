package dev.diorama.render.gpu;

import static org.lwjgl.opengl.GL33C.*;

import dev.diorama.material.Slot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.CaseUtils;

/** The texture unit of each sampler. The page's counterpart is units.js. */
public final class TextureUnits {
    public static final int ENVIRONMENT = Slot.values().length;
    public static final int SHADOW_MAPS = ENVIRONMENT + 1;
    public static final int LAMPS = ENVIRONMENT + 2;
    /** What is drawn or seen behind the items: the environment, the ground's shadow, the picture behind glass. */
    public static final int BEHIND = ENVIRONMENT + 3;
    /** The next two have this layer and the farther one. */
    public static final int NEARER_LAYER = ENVIRONMENT + 4;

    static final int RIG = ENVIRONMENT + 7;
    static final int POSE = ENVIRONMENT + 8;

    // The arrays of dense items, which only the server has.
    public static final int SAMPLES = ENVIRONMENT + 9;
    public static final int FRAGMENTS = ENVIRONMENT + 10;
    static final int INSTANCES = ENVIRONMENT + 11;

    /** From {@link #ENVIRONMENT} on. */
    private static final List<String> NAMES = List.of(
            "environment",
            "shadowMaps",
            "lamps",
            "behind",
            "nearerLayer",
            "thisLayer",
            "fartherLayer",
            "rig",
            "pose",
            "samples",
            "fragments",
            "instances");

    private TextureUnits() {}

    @SuppressWarnings("EnumOrdinal") // finish.glsl has the slots in this order too.
    static int of(Slot slot) {
        return slot.ordinal();
    }

    static int of(MeshArrays.Attribute attribute) {
        return INSTANCES + 1 + attribute.index;
    }

    /** By the samplers' names in the GLSL. */
    static Map<String, Integer> all() {
        Map<String, Integer> units = new HashMap<>();
        NAMES.forEach(name -> units.put(name, ENVIRONMENT + NAMES.indexOf(name)));
        for (Slot slot : Slot.values()) {
            units.put(CaseUtils.toCamelCase(slot + "_MAP", false, '_'), of(slot));
        }
        for (MeshArrays.Attribute attribute : MeshArrays.Attribute.values()) {
            units.put(CaseUtils.toCamelCase(attribute + "S", false, '_'), of(attribute));
        }
        return units;
    }

    public static void bind(int unit, int texture) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
    }

    /** Makes and binds a texture that will have no mipmaps and does not repeat. */
    public static int newTexture(int unit, int filter) {
        int texture = glGenTextures();
        bind(unit, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        return texture;
    }
}
