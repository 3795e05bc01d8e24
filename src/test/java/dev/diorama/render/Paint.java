package dev.diorama.render;

import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Material.AlphaMode;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;

/** Builds a material, naming only what a test cares about. */
public final class Paint {
    private final Color color;
    private final boolean unlit;
    private double metallic;
    private double roughness = 1;
    private Color emissive = Color.BLACK;
    private double opacity = 1;
    private boolean doubleSided;
    private boolean wireframe;
    private double pixels = 1;
    private Texture texture;
    private AlphaMode alphaMode = AlphaMode.OPAQUE;

    private Paint(Color color, boolean unlit) {
        this.color = color;
        this.unlit = unlit;
    }

    public static Paint lit(String hex) {
        return lit(Color.ofHex(hex));
    }

    public static Paint lit(Color color) {
        return new Paint(color, false);
    }

    static Paint unlit(String hex) {
        return unlit(Color.ofHex(hex));
    }

    static Paint unlit(Color color) {
        return new Paint(color, true);
    }

    public Paint metal(double newRoughness) {
        metallic = 1;
        roughness = newRoughness;
        return this;
    }

    Paint glowing(Color glow) {
        emissive = glow;
        return this;
    }

    public Paint alpha(AlphaMode mode, double newOpacity) {
        alphaMode = mode;
        opacity = newOpacity;
        return this;
    }

    Paint doubleSided() {
        doubleSided = true;
        return this;
    }

    Paint wireframe() {
        wireframe = true;
        return this;
    }

    /** Both the size of points and the width of lines. */
    Paint pixels(double size) {
        pixels = size;
        return this;
    }

    Paint textured(Texture newTexture) {
        texture = newTexture;
        return this;
    }

    Material material() {
        return Material.builder()
                .color(color)
                .metallic(metallic)
                .roughness(roughness)
                .emissive(emissive)
                .opacity(opacity)
                .unlit(unlit)
                .doubleSided(doubleSided)
                .wireframe(wireframe)
                .pointSize(pixels)
                .lineWidth(pixels)
                .texture(Slot.COLOR, texture)
                .alphaMode(alphaMode)
                .build();
    }
}
