package dev.diorama.web.wire;

import dev.diorama.geometry.Vec3;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.Slot;
import dev.diorama.material.Texture;
import dev.diorama.scene.Display;
import dev.diorama.scene.Light;
import dev.diorama.view.CullStats;
import dev.diorama.view.DrawItems;
import dev.diorama.view.DrawList;
import dev.diorama.view.DrawOrder;
import dev.diorama.view.ViewLight;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** A draw list in an answer. Its parts also make up the stream's frames. Colours here are always linear. */
public record DrawListJson(
        long revision,
        double time,
        Matrix4dc view,
        Matrix4dc projection,
        CameraJson camera,
        Settings settings,
        List<LightInView> lights,
        List<List<Double>> clip,
        Iterable<Item> items,
        List<Item> shadowCasters,
        Stats stats) {

    public static DrawListJson of(DrawList list) {
        return new DrawListJson(
                list.revision(),
                list.time(),
                list.camera().view(Vec3.ZERO),
                list.camera().projection(),
                CameraJson.of(list.camera()),
                Settings.of(list),
                LightInView.allOf(list),
                List.of(),
                Item.each(list.items(), DrawOrder.of(list)),
                List.of(),
                Stats.of(list.stats()));
    }

    /** One thing to draw. */
    public record Item(String key, String node, String mesh, FullMaterial material, Matrix4dc world) {
        /** Made one at a time as they are written, since there may be a million. */
        public static Iterable<Item> each(DrawItems items, int[] indices) {
            return () -> Arrays.stream(indices)
                    .mapToObj(item -> new Item(
                            items.key(item),
                            items.node(item),
                            MeshNames.of(items.part(item).geometry()),
                            FullMaterial.of(items.part(item).material()),
                            items.world(item, new Matrix4d())))
                    .iterator();
        }
    }

    /** A material with every field decided. */
    public record FullMaterial(
            List<Double> color,
            double metallic,
            double roughness,
            List<Double> emissive,
            double opacity,
            boolean unlit,
            boolean doubleSided,
            boolean wireframe,
            double pointSize,
            double lineWidth,
            String alphaMode,
            double alphaCutoff,
            @Nullable SampledImage texture) {

        public static FullMaterial of(Material m) {
            return new FullMaterial(
                    rgba(m.color()),
                    m.metallic(),
                    m.roughness(),
                    rgb(m.emissive()),
                    m.opacity(),
                    m.unlit(),
                    m.doubleSided(),
                    m.wireframe(),
                    m.pointSize(),
                    m.lineWidth(),
                    Names.of(m.alphaMode()),
                    m.alphaCutoff(),
                    m.textures().containsKey(Slot.COLOR)
                            ? SampledImage.of(m.textures().get(Slot.COLOR))
                            : null);
        }
    }

    record SampledImage(String image, String wrapU, String wrapV, boolean nearest) {
        static SampledImage of(Texture t) {
            return new SampledImage(t.image().hash(), Names.of(t.wrapU()), Names.of(t.wrapV()), t.nearest());
        }
    }

    /** What shapes the whole picture. */
    public record Settings(String up, List<Double> background, String toneMapping, double exposure, double ambient) {
        public static Settings of(DrawList list) {
            Display display = list.display();
            return new Settings(
                    Names.of(display.up()),
                    rgba(display.background()),
                    Names.of(display.toneMapping()),
                    display.exposure(),
                    list.lighting().ambient());
        }
    }

    /** A light, placed in the world. */
    public record LightInView(
            @Nullable String node,
            String type,
            List<Double> color,
            double intensity,
            Vec3 position,
            Vec3 direction,
            @Nullable Double range,
            @Nullable Double innerConeDeg,
            @Nullable Double outerConeDeg) {

        public static List<LightInView> allOf(DrawList list) {
            return list.lighting().lights().stream().map(LightInView::of).toList();
        }

        private static LightInView of(ViewLight placed) {
            Light light = placed.light();
            NodeJson.LightFields own = NodeJson.LightFields.of(light);
            return new LightInView(
                    placed.node(),
                    own.type(),
                    rgb(light.color()),
                    own.intensity(),
                    placed.position(),
                    placed.direction(),
                    own.range(),
                    own.innerConeDeg(),
                    own.outerConeDeg());
        }
    }

    /** The work that culling did. */
    public record Stats(int visited, int planeTests, int drawn, boolean truncated) {
        public static Stats of(CullStats stats) {
            return new Stats(stats.visited(), stats.planeTests(), stats.drawn(), stats.truncated());
        }
    }

    private static List<Double> rgb(Color color) {
        return List.of(color.red(), color.green(), color.blue());
    }

    private static List<Double> rgba(Color color) {
        return List.of(color.red(), color.green(), color.blue(), color.alpha());
    }
}
