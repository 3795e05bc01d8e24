package dev.diorama.scene;

import dev.diorama.geometry.UpAxis;
import dev.diorama.material.Color;

/** The settings of a scene that shape its picture. */
public record Display(UpAxis up, Color background, ToneMapping toneMapping, double exposure) {
    public static final Display DEFAULT = new Display(UpAxis.Y, Color.ofHex("#20242b"), ToneMapping.NEUTRAL, 1);

    /** How lit colours above 1 are brought into range: by Khronos PBR Neutral, or by clipping. */
    public enum ToneMapping {
        NEUTRAL,
        NONE
    }

    public Display withBackground(Color color) {
        return new Display(up, color, toneMapping, exposure);
    }
}
