package dev.diorama.model.obj;

import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.material.Factor;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.model.Loading;
import dev.diorama.model.Name;
import dev.diorama.model.Srgb;
import dev.diorama.model.Surfaces;
import dev.diorama.model.Words;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One material of an MTL file, and the nearest that metallic-roughness comes to it. */
final class MtlMaterial {
    private static final Pattern ZEROS = Pattern.compile("[0.,\\s]*");
    private static final Pattern ONES = Pattern.compile("(1[.,]?0*+\\s*+){1,3}");
    private static final int MOST_UNREAD = 16;

    private final Function<String, Name> paths;
    private final Set<String> unread = new LinkedHashSet<>();
    private final Map<String, Color> colors = new HashMap<>();
    private final Map<String, Double> numbers = new HashMap<>();
    private final Map<String, MtlMap> maps = new HashMap<>();

    /** {@code paths} gives what the bytes of a map's file name mean. */
    MtlMaterial(Function<String, Name> paths) {
        this.paths = paths;
    }

    void readStatement(String keyword, Words words) {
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
            case "map_kd", "map_ke", "map_d", "norm" -> maps.put(keyword, MtlMap.of(words.statement(), paths));
            case "map_bump", "bump" -> maps.put("bump", MtlMap.of(words.statement(), paths));
            // Exporters write these for every material. Ambient light comes from the scene, and the colour map serves
            // it.
            case "ka", "map_ka", "illum", "ni", "sharpness", "pcr", "anisor" -> {}
            default -> passOver(keyword, words.statement());
        }
    }

    /** Exporters also write statements that change nothing, such as a sheen of 0 or a clear filter. */
    private void passOver(String keyword, String values) {
        boolean idle = ZEROS.matcher(values).matches()
                || (keyword.equals("tf") && ONES.matcher(values).matches());
        if (!idle && unread.size() < MOST_UNREAD) {
            unread.add(keyword);
        }
    }

    Material build(MtlTextures textures, Loading loading) {
        unread.forEach(keyword -> loading.warn("The material statement " + Refusal.quote(keyword) + " is ignored."));
        Texture base = textures.of(maps.get("map_kd"));
        MtlMap mask = maps.get("map_d");
        Texture masked = mask == null ? null : textures.withOpacity(base, mask);
        // Exporters write a grey or a black beside a map, and do not mean it to darken that.
        Color color = base != null ? Color.WHITE : colors.getOrDefault("kd", Material.PLAIN.color());
        // Tr is 1 − d, but some write it for d, and nothing is meant to vanish by it.
        double transparency = fraction("tr", 0);
        double alpha = fraction("d", transparency < 1 ? 1 - transparency : 1);
        boolean blends = alpha < 1 || (mask != null && masked != null && textures.isTranslucent(masked.image(), mask));
        Material.Builder material = Material.builder()
                .doubleSided(true)
                .color(Color.linear(color.red(), color.green(), color.blue(), alpha))
                .alphaMode(
                        blends
                                ? Material.AlphaMode.BLEND
                                : mask != null ? Material.AlphaMode.MASK : Material.AlphaMode.OPAQUE)
                .metallic(fraction("pm", 0))
                .roughness(fraction("pr", roughness()))
                .texture(Slot.COLOR, masked != null ? masked : base);
        Texture glow = textures.of(maps.get("map_ke"));
        if (glow != null) {
            material.emissive(Color.WHITE).texture(Slot.EMISSIVE, glow);
        } else if (!maps.containsKey("map_ke")) {
            material.emissive(colors.getOrDefault("ke", Color.BLACK));
        }
        addNormals(material, textures, loading);
        return material.build();
    }

    private void readColor(String keyword, Words words) {
        if (words.take("spectral")) {
            unread.add(keyword + " spectral");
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

    /** A bump map should hold heights, but Blender and others name a normal map there. */
    private void addNormals(Material.Builder material, MtlTextures textures, Loading loading) {
        String keyword = maps.containsKey("norm") ? "norm" : "bump";
        MtlMap map = maps.get(keyword);
        Texture texture = textures.of(map);
        if (map == null || texture == null) {
            return;
        }
        if (keyword.equals("norm") || textures.holdsNormals(texture.image(), map)) {
            material.texture(Slot.NORMAL, texture).factor(Factor.NORMAL_SCALE, map.strength());
        } else {
            loading.warn("The height map " + Refusal.quote(map.file().text()) + " is ignored.");
        }
    }

    private double fraction(String keyword, double absent) {
        return Math.min(1, numbers.getOrDefault(keyword, absent));
    }
}
