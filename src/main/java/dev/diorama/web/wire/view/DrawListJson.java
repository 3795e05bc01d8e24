package dev.diorama.web.wire.view;

import dev.diorama.codec.component.CameraJson;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.rig.MeshPose;
import dev.diorama.json.Names;
import dev.diorama.material.Color;
import dev.diorama.material.environment.Skybox;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.Light;
import dev.diorama.view.list.CullStats;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.DrawOrder;
import dev.diorama.view.list.ViewLight;
import dev.diorama.web.wire.mesh.MeshNames;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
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
        Iterable<Item> shadowCasters,
        List<LabelInView> labels,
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
                clipOf(list),
                Item.each(list.items(), DrawOrder.of(list)),
                Item.shadowCasters(list),
                LabelInView.allOf(list),
                Stats.of(list));
    }

    public static List<List<Double>> clipOf(DrawList list) {
        return list.clip().stream()
                .map(plane -> List.of(
                        plane.normal().x(), plane.normal().y(), plane.normal().z(), plane.offset()))
                .toList();
    }

    /**
     * One thing to draw.
     *
     * @param lights the indices of the lights that reach it, unless all do
     */
    public record Item(
            String key,
            String node,
            String mesh,
            FullMaterial material,
            Matrix4dc world,
            @Nullable PoseJson pose,
            @Nullable List<Integer> lights) {
        /** Made one at a time as they are written, since there may be a million. */
        public static Iterable<Item> each(DrawItems items, int[] indices) {
            return () -> Arrays.stream(indices)
                    .mapToObj(item -> new Item(
                            items.key(item),
                            items.node(item),
                            MeshNames.of(items.part(item).geometry()),
                            FullMaterial.of(items.part(item).material()),
                            items.world(item, new Matrix4d()),
                            PoseJson.of(items.pose(item)),
                            indicesOf(items.lights(item))))
                    .iterator();
        }

        public static Iterable<Item> shadowCasters(DrawList list) {
            DrawItems casters = list.shadowCasters();
            return each(casters, IntStream.range(0, casters.size()).toArray());
        }

        private static @Nullable List<Integer> indicesOf(@Nullable BitSet lights) {
            return lights == null ? null : lights.stream().boxed().toList();
        }
    }

    /** How an item's mesh is deformed. */
    record PoseJson(List<Matrix4dc> joints, DoubleBuffer weights) {
        static @Nullable PoseJson of(@Nullable MeshPose pose) {
            if (pose == null) {
                return null;
            }
            double[] packed = new double[pose.joints().remaining()];
            pose.joints().get(packed);
            return new PoseJson(
                    IntStream.range(0, pose.jointCount())
                            .<Matrix4dc>mapToObj(
                                    joint -> Matrices.load(packed, joint * Matrices.STRIDE, new Matrix4d()))
                            .toList(),
                    pose.weights());
        }
    }

    /** What shapes the whole picture. */
    public record Settings(
            String up,
            List<Double> background,
            String toneMapping,
            double exposure,
            String environment,
            double ambient,
            @Nullable SkyboxJson skybox) {
        /** The environment as the picture's background. */
        record SkyboxJson(String name, int width, int height) {}

        public static Settings of(DrawList list) {
            Display display = list.display();
            Skybox skybox = display.background().showsEnvironment()
                    ? display.surroundings().skybox()
                    : null;
            return new Settings(
                    Names.of(display.up()),
                    rgba(display.background().color()),
                    Names.of(display.toneMapping()),
                    display.exposure(),
                    display.surroundings().hash(),
                    list.lighting().ambient(),
                    skybox == null ? null : new SkyboxJson(skybox.hash(), skybox.width(), skybox.height()));
        }
    }

    /**
     * A light, placed in the world.
     *
     * @param main true for the strongest directional light
     * @param shadow the last of the main light's {@code shadowMaps}, which covers all that is in view
     * @param shadowMaps from the world to the clip space of each, if it has any
     */
    public record LightInView(
            @Nullable String node,
            String type,
            List<Double> color,
            double intensity,
            Vec3 position,
            Vec3 direction,
            @Nullable Double range,
            @Nullable Double innerConeDeg,
            @Nullable Double outerConeDeg,
            @Nullable Boolean main,
            @Nullable Matrix4dc shadow,
            @Nullable List<Matrix4dc> shadowMaps) {

        public static List<LightInView> allOf(DrawList list) {
            List<ViewLight> lights = list.lighting().lights();
            int main = list.lighting().main();
            return IntStream.range(0, lights.size())
                    .mapToObj(
                            i -> of(lights.get(i), i == main, list.shadowMaps().get(i)))
                    .toList();
        }

        private static LightInView of(ViewLight placed, boolean main, @Nullable List<Matrix4dc> maps) {
            Light light = placed.light();
            boolean isSpot = light.type() == Light.Type.SPOT;
            return new LightInView(
                    placed.node(),
                    Names.of(light.type()),
                    rgb(light.color()),
                    light.intensity(),
                    placed.position(),
                    placed.direction(),
                    light.range(),
                    isSpot ? light.innerConeDeg() : null,
                    isSpot ? light.outerConeDeg() : null,
                    main ? Boolean.TRUE : null,
                    main && maps != null ? maps.get(maps.size() - 1) : null,
                    maps);
        }
    }

    /** A label, placed in the world. */
    public record LabelInView(String node, String text, List<Double> color, Vec3 position) {
        public static List<LabelInView> allOf(DrawList list) {
            return list.labels().stream()
                    .map(placed -> new LabelInView(
                            placed.node(),
                            placed.label().text(),
                            rgba(placed.label().color()),
                            placed.position()))
                    .toList();
        }
    }

    /** The work that culling did. */
    public record Stats(
            int visited,
            int planeTests,
            int drawn,
            boolean truncated,
            CullStats.Removed removed,
            int simplified,
            long triangles,
            long points,
            boolean pointsTruncated,
            @Nullable Boolean refining,
            int lightsDropped) {
        public static Stats of(DrawList list) {
            CullStats stats = list.stats();
            return new Stats(
                    stats.visited(),
                    stats.planeTests(),
                    stats.drawn(),
                    stats.truncated(),
                    stats.removed(),
                    stats.simplified(),
                    stats.triangles(),
                    stats.points(),
                    stats.tiles().truncated(),
                    stats.tiles().refining() ? Boolean.TRUE : null,
                    list.lighting().dropped());
        }
    }

    static List<Double> rgb(Color color) {
        return List.of(color.red(), color.green(), color.blue());
    }

    static List<Double> rgba(Color color) {
        return List.of(color.red(), color.green(), color.blue(), color.alpha());
    }
}
