package dev.diorama.model.obj;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Factor;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import dev.diorama.model.Loading;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Srgb;
import dev.diorama.model.Surfaces;
import dev.diorama.model.Words;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One material of an MTL file, and the nearest that metallic-roughness comes to it. */
final class MtlMaterial {
    private static final int SAMPLED_TEXELS = 1024;

    private final SideFiles files;
    private final Map<String, Color> colors = new HashMap<>();
    private final Map<String, Double> numbers = new HashMap<>();
    private final Map<String, MtlMap> maps = new HashMap<>();

    MtlMaterial(SideFiles files) {
        this.files = files;
    }

    void readStatement(Words words) {
        String keyword = words.word().toLowerCase(Locale.ROOT);
        if (!words.hasWord()) {
            return;
        }
        switch (keyword) {
            case "kd", "ks", "ke" -> readColor(keyword, words);
            case "ns", "d", "tr", "pr", "pm" -> {
                words.take("-halo");
                double value = words.number();
                numbers.put(keyword, value > 0 ? value : 0);
            }
            case "map_kd", "map_ke", "map_d", "norm" -> maps.put(keyword, MtlMap.of(words.rest()));
            case "map_bump", "bump" -> maps.put("bump", MtlMap.of(words.rest()));
            default -> {}
        }
    }

    Material build(Loading loading) {
        Texture base = texture("map_kd", loading);
        // Exporters write a grey or a black beside a map, and do not mean it to darken that.
        Color color = base != null ? Color.WHITE : colors.getOrDefault("kd", Material.PLAIN.color());
        // Tr is 1 − d, but some write it for d, and nothing is meant to vanish by it.
        double transparency = fraction("tr", 0);
        double alpha = fraction("d", transparency < 1 ? 1 - transparency : 1);
        Material.Builder material = Material.builder()
                .doubleSided(true)
                .color(Color.linear(color.red(), color.green(), color.blue(), alpha))
                .alphaMode(
                        alpha < 1
                                ? Material.AlphaMode.BLEND
                                : cutsOut(loading) ? Material.AlphaMode.MASK : Material.AlphaMode.OPAQUE)
                .metallic(fraction("pm", 0))
                .roughness(fraction("pr", roughness()))
                .texture(Slot.COLOR, base);
        Texture glow = texture("map_ke", loading);
        if (glow != null) {
            material.emissive(Color.WHITE).texture(Slot.EMISSIVE, glow);
        } else if (!maps.containsKey("map_ke")) {
            material.emissive(colors.getOrDefault("ke", Color.BLACK));
        }
        addNormals(material, loading);
        return material.build();
    }

    private void readColor(String keyword, Words words) {
        if (words.take("spectral")) {
            return;
        }
        words.take("xyz");
        double red = words.number();
        boolean grey = !words.hasWord();
        colors.put(keyword, Srgb.color(red, grey ? red : words.number(), grey ? red : words.number(), 1));
    }

    private double roughness() {
        Double shininess = numbers.get("ns");
        if (Color.BLACK.equals(colors.get("ks"))) {
            return 1;
        }
        return shininess == null ? Material.PLAIN.roughness() : Surfaces.roughness(shininess);
    }

    private boolean cutsOut(Loading loading) {
        MtlMap mask = maps.get("map_d");
        MtlMap base = maps.get("map_kd");
        if (mask != null && (base == null || !base.file().equals(mask.file()))) {
            loading.warn("The alpha map " + Refusal.quote(mask.file())
                    + " is ignored; only the colour map's own alpha is used.");
        }
        return mask != null;
    }

    /** A bump map should hold heights, but Blender and others name a normal map there. */
    private void addNormals(Material.Builder material, Loading loading) {
        String keyword = maps.containsKey("norm") ? "norm" : "bump";
        MtlMap map = maps.get(keyword);
        Texture texture = texture(keyword, loading);
        if (map == null || texture == null) {
            return;
        }
        if (keyword.equals("norm") || holdsNormals(map.file(), texture.image())) {
            material.texture(Slot.NORMAL, texture).factor(Factor.NORMAL_SCALE, map.strength());
        } else {
            loading.warn("The height map " + Refusal.quote(map.file()) + " is ignored.");
        }
    }

    /** Normals mostly point outwards, which makes their map far more blue than red. */
    private static boolean holdsNormals(String name, Image image) {
        byte[] rgba;
        try {
            rgba = Images.decodeRgba(image);
        } catch (Refusal refusal) {
            throw refusal.about("The image " + Refusal.quote(name));
        }
        int texels = rgba.length / 4;
        return IntStream.range(0, SAMPLED_TEXELS)
                        .map(i -> 4 * (int) ((long) i * texels / SAMPLED_TEXELS))
                        .map(at -> Byte.toUnsignedInt(rgba[at + 2]) - Byte.toUnsignedInt(rgba[at]))
                        .sum()
                > 64 * SAMPLED_TEXELS;
    }

    private @Nullable Texture texture(String keyword, Loading loading) {
        MtlMap map = maps.get(keyword);
        Image image = map == null ? null : loading.image(map.file(), files.find(map.file()));
        return map == null || image == null ? null : map.texture(image);
    }

    private double fraction(String keyword, double absent) {
        return Math.min(1, numbers.getOrDefault(keyword, absent));
    }
}
