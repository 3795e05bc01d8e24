package dev.diorama.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.material.TestHdr;
import dev.diorama.material.TestImages;
import dev.diorama.model.TestGlb;
import dev.diorama.model.TestModels;
import dev.diorama.render.Picture;
import dev.diorama.render.Picture.Rgba;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;

/** Scenes that simple renderers get wrong, each with what its picture must show at 400 by 300. */
enum PictureCase {
    SIGN_ON_A_FAR_WALL("eye=0,0,0&target=0,0,-1&fovYDeg=20") {
        @Override
        long build(LiveScene scene) {
            return scene.post("""
                [{'mesh':{'shape':'sphere','radius':3000},'material':{'unlit':true,'color':'#0000ff','doubleSided':true}},
                 {'mesh':{'shape':'box','size':0.001},'position':[0,-0.0018,-0.01]},
                 {'position':[0,0,-1000],'eulerDeg':[20,40,5],'children':[
                   {'id':'wall','mesh':{'id':'quad'},'scale':900,'material':%s},
                   {'id':'sign','mesh':{'id':'quad'},'scale':450,'position':[0,0,0.005],'material':%s}]}]""".formatted(RED, GREEN));
        }

        @Override
        void check(Picture picture) {
            assertThat(within(picture, 100, 60, 300, 240).patch(Rgba::isGreen).area())
                    .isEqualTo(200 * 180);
        }
    },
    ROAD_SEEN_FROM_INSIDE_A_BOX("eye=0,100,0&target=0,0,-300&fovYDeg=20") {
        @Override
        long build(LiveScene scene) {
            return scene.post("""
                [{'mesh':{'shape':'box','size':0.3},'position':[0,100,0]},
                 {'id':'wall','mesh':{'shape':'plane','size':[9000,9000]},'material':%s},
                 {'id':'sign','mesh':{'shape':'plane','size':[300,2000]},'position':[0,0.01,0],'material':%s}]""".formatted(RED, GREEN));
        }

        @Override
        void check(Picture picture) {
            SIGN_ON_A_FAR_WALL.check(picture);
        }
    },
    ROAD_AT_MIDDLE_DISTANCE("eye=0,20,0&target=0,0,-60&fovYDeg=20") {
        @Override
        long build(LiveScene scene) {
            return scene.post("""
                [{'mesh':{'shape':'plane','size':[170,260]},'material':%s},
                 {'mesh':{'shape':'plane','size':[60,90]},'position':[0,0.002,-70],'material':%s}]""".formatted(RED, GREEN));
        }

        @Override
        void check(Picture picture) {
            SIGN_ON_A_FAR_WALL.check(picture);
        }
    },
    CROSSING_PANES("eye=0,0,4&target=0,0,0") {
        @Override
        long build(LiveScene scene) {
            return scene.post("""
                [{'mesh':{'id':'quad'},'scale':2,'eulerDeg':[0,40,0],'material':{'unlit':true,'color':'#ff0000','opacity':0.8}},
                 {'mesh':{'id':'quad'},'scale':2,'eulerDeg':[0,-40,0],'material':{'unlit':true,'color':'#0000ff','opacity':0.8}}]""");
        }

        @Override
        void check(Picture picture) {
            assertThat(picture.at(180, 150).isNear(205, 1, 43, 255, 2)).isTrue();
            assertThat(picture.at(220, 150).isNear(42, 1, 206, 255, 2)).isTrue();
        }
    },
    OPAQUE_TEXELS_IN_ONE_BLENDED_MESH("eye=0,0,3&target=0,0,0") {
        @Override
        long build(LiveScene scene) {
            scene.putMesh("two", """
                {'positions':[-1,-1,0, 1,-1,0, 0,1,0, -1,-1,-1, 1,-1,-1, 0,1,-1],
                 'colors':[1,0,0,1, 1,0,0,1, 1,0,0,1, 0,0,1,1, 0,0,1,1, 0,0,1,1]}""");
            return scene.post("{'mesh':{'id':'two'},'material':{'unlit':true,'alphaMode':'blend'}}");
        }

        @Override
        void check(Picture picture) {
            assertThat(picture.center()).isEqualTo(new Rgba(255, 0, 0, 255));
            assertThat(picture.patch(pixel -> pixel.blue() > 50).area()).isZero();
        }
    },
    A_THOUSAND_LAMPS("eye=0,50,0&target=0,0,0&up=0,0,-1&orthoHeight=150") {
        @Override
        long build(LiveScene scene) {
            return scene.post(IntStream.range(0, 1000)
                    .mapToObj(i ->
                            "{'light':{'type':'point','color':'#00ff00','intensity':4,'range':2.4},'position':[%s,1,%s]}"
                                    .formatted(5 * (i % 40) - 97.25, 5 * (i / 40) - 60.25))
                    .collect(Collectors.joining(",", "[{'mesh':{'shape':'plane','size':[300,300]}},", "]")));
        }

        @Override
        void check(Picture picture) {
            for (int i = 0; i < 1000; i++) {
                assertThat(picture.at(10 * (i % 40) + 5, 10 * (i / 40) + 29).isGreen())
                        .as("lamp %d", i)
                        .isTrue();
                assertThat(picture.at(10 * (i % 40), 10 * (i / 40) + 24).isGreen())
                        .isFalse();
            }
        }
    },
    SCOPES_AMONG_MANY_LAMPS("eye=0,50,0&target=0,0,0&up=0,0,-1&orthoHeight=30") {
        @Override
        long build(LiveScene scene) {
            return scene.post(IntStream.range(0, 300)
                    .mapToObj(i ->
                            """
                {'position':[%d,0,%d],'mesh':{'shape':'plane','size':[2,2]},'children':[
                  {'light':{'type':'point','color':'%s','intensity':4,'range':5,'scope':'parent'},'position':[0,1,0]}]}""".formatted(2 * (i % 20) - 19, 2 * (i / 20) - 14, i % 2 == 0 ? "#ff0000" : "#00ff00"))
                    .collect(Collectors.joining(",", "[", "]")));
        }

        @Override
        void check(Picture picture) {
            for (int i = 0; i < 300; i++) {
                Rgba tile = picture.at(20 * (i % 20) + 10, 20 * (i / 20) + 10);
                assertThat(i % 2 == 0 ? tile.green() : tile.red())
                        .as("tile %d", i)
                        .isCloseTo(tile.blue(), Offset.offset(2));
                assertThat(i % 2 == 0 ? tile.isRed() : tile.isGreen()).isTrue();
            }
        }
    },
    SHADOWS_OF_LAMPS("eye=0,20,0&target=0,0,0&up=0,0,-1&orthoHeight=10") {
        @Override
        long build(LiveScene scene) {
            scene.configure("{'shadows':true}");
            // The point light is inside its bulb. The last lamp and what shades it are outside the view.
            return scene.post("""
                [{'mesh':{'shape':'plane','size':[30,30]}},
                 {'light':{'type':'spot','color':'#ff0000','intensity':60,'outerConeDeg':35},'position':[-4,4,0],'lookAt':{'target':[-4,0,0]}},
                 {'mesh':{'shape':'box','size':0.5},'position':[-3.5,2,0]},
                 {'light':{'type':'point','color':'#00ff00','intensity':40,'range':5},'position':[3,2,0],'mesh':{'shape':'sphere','radius':0.1}},
                 {'mesh':{'shape':'box','size':0.4},'position':[4.2,1,0]},
                 {'mesh':{'shape':'box','size':0.4},'position':[3,1,-0.6]},
                 {'light':{'type':'spot','color':'#ff0000','intensity':400,'outerConeDeg':15},'position':[0,4,10],'lookAt':{'target':[0,0,4]}},
                 {'mesh':{'shape':'box','size':0.3},'position':[0,2,7]}]""");
        }

        @Override
        void check(Picture picture) {
            assertThat(List.of(picture.at(50, 150), picture.at(225, 270))).allMatch(Rgba::isRed);
            assertThat(List.of(picture.at(115, 150), picture.at(200, 270))).noneMatch(Rgba::isRed);
            assertThat(List.of(picture.at(230, 150), picture.at(290, 190))).allMatch(Rgba::isGreen);
            assertThat(List.of(picture.at(362, 150), picture.at(290, 110))).noneMatch(Rgba::isGreen);
        }
    },
    SUN_SHADOWS_NEAR_AND_FAR("eye=0,2,0&target=0,2,-3&fovYDeg=90") {
        @Override
        long build(LiveScene scene) {
            scene.configure("{'shadows':true}");
            return scene.post("""
                [{'mesh':{'shape':'plane','size':[40,40]}},
                 {'light':{'type':'directional','color':'#00ff00','intensity':4},'position':[0,1,1],'lookAt':{'target':[0,0,0]}},
                 {'mesh':{'shape':'box','size':[0.1,0.1,1]},'position':[0,3,0]},
                 {'mesh':{'shape':'box','size':[1500,600,10]},'position':[0,300,-1005]},
                 {'mesh':{'shape':'box','size':100},'position':[0,500,-700]}]""");
        }

        @Override
        void check(Picture picture) {
            assertThat(List.of(picture.at(200, 250), picture.at(200, 120))).noneMatch(Rgba::isGreen);
            assertThat(List.of(picture.at(207, 250), picture.at(230, 120))).allMatch(Rgba::isGreen);
        }
    },
    STRIPES_AT_A_GRAZING_ANGLE("eye=0,1.2,0&target=0,0,-15&fovYDeg=50") {
        @Override
        long build(LiveScene scene) {
            scene.upload(
                    "stripes",
                    TestImages.png(
                            256,
                            IntStream.range(0, 256 * 256)
                                    .map(i -> i / 8 % 2 == 0 ? 0xFF : -1)
                                    .toArray()));
            return scene.post(IntStream.range(0, 8)
                    .mapToObj(i -> "{'mesh':{'shape':'plane','size':[8,8]},'position':[0,0,%d]}".formatted(-8 * i))
                    .collect(Collectors.joining(
                            ",", "{'material':{'unlit':true,'texture':'stripes'},'children':[", "]}")));
        }

        @Override
        void check(Picture picture) {
            assertThat(contrast(picture, 180, 220, 150)).isGreaterThan(240);
        }
    },
    A_NEAREST_MINIFICATION_FILTER(PictureCase.FRONT) {
        @Override
        long build(LiveScene scene) {
            TestGlb glb = square(
                    "{pbrMetallicRoughness: {baseColorTexture: {index: 1}}, extensions: {KHR_materials_unlit: {}}}");
            glb.texture(TestImages.png(
                    450,
                    IntStream.range(0, 450).map(i -> i % 2 == 0 ? 0xFF : -1).toArray()));
            return place(scene, glb.set("/textures/1/sampler", "0").set("/samplers/0/minFilter", "9728"), "");
        }

        @Override
        void check(Picture picture) {
            assertThat(contrast(picture, 180, 220, 150)).isEqualTo(255);
        }
    },
    GLASS_BLURS_AS_IT_GETS_ROUGHER(PictureCase.FRONT) {
        @Override
        long build(LiveScene scene) {
            for (int i = 0; i < 3; i++) {
                place(scene, glass(0.3 * i, "{}"), ",'scale':[2,0.5,1],'position':[0,%s,0]".formatted(0.6 - 0.6 * i));
            }
            return bars(scene);
        }

        @Override
        void check(Picture picture) {
            assertThat(contrast(picture, 150, 250, 60)).isGreaterThan(220);
            assertThat(Math.abs(picture.at(199, 60).red() - picture.at(200, 60).red()))
                    .isGreaterThan(220);
            assertThat(Math.abs(
                            picture.at(199, 150).red() - picture.at(200, 150).red()))
                    .isLessThan(150);
            assertThat(contrast(picture, 150, 250, 150)).isGreaterThan(200);
            assertThat(contrast(picture, 150, 250, 240)).isLessThan(160);
        }
    },
    THICK_GLASS_BENDS(PictureCase.FRONT) {
        @Override
        long build(LiveScene scene) {
            // At 45° the ray turns by 16.9°, so a way of 0.344 m ends one bar aside.
            place(scene, glass(0, "{thicknessFactor: 0.344}"), ",'eulerDeg':[0,45,0]");
            return bars(scene);
        }

        @Override
        void check(Picture picture) {
            for (int x = 162; x < 240; x += 15) {
                assertThat(picture.at(x, 150).red() > 200)
                        .isNotEqualTo(picture.at(x, 20).red() > 200);
            }
        }
    },
    WHAT_IS_BEHIND_GLASS_MAY_BE_BLENDED_OR_GLASS(PictureCase.FRONT) {
        @Override
        long build(LiveScene scene) {
            scene.configure("{'background':'#ffffff'}");
            place(
                    scene,
                    glass(0, "{}").set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 1, 0, 1]"),
                    ",'scale':1.8");
            place(
                    scene,
                    glass(0, "{}").set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0, 1, 1, 1]"),
                    ",'position':[-0.6,0,-1]");
            return scene.post(
                    "{'mesh':{'id':'quad'},'position':[0.6,0,-1],'material':{'unlit':true,'color':'#ff00ff','opacity':0.9}}");
        }

        @Override
        void check(Picture picture) {
            assertThat(picture.at(130, 150).isGreen()).isTrue();
            assertThat(picture.at(270, 150).isRed()).isTrue();
        }
    },
    A_VOLUME_TINTS_ONLY_WHAT_PASSES_THROUGH_IT(PictureCase.FRONT) {
        @Override
        long build(LiveScene scene) {
            scene.configure("{'background':'#ffffff'}");
            String volume = "{thicknessFactor: 1, attenuationDistance: 0.5, attenuationColor: [0.1, 1, 0.1]}";
            TestGlb thin = glass(0, volume);
            thin.set(
                    "/materials/0/extensions/KHR_materials_volume/thicknessTexture",
                    "{index: %d}".formatted(thin.texture(TestImages.png(1, 0xFF))));
            place(scene, thin, ",'scale':0.7,'position':[-0.8,0,0]");
            place(
                    scene,
                    glass(0, volume).remove("/materials/0/extensions/KHR_materials_transmission"),
                    ",'scale':0.7,'position':[0.8,0,0]");
            return place(scene, glass(0, volume), ",'scale':0.7");
        }

        @Override
        void check(Picture picture) {
            assertThat(picture.center().isGreen()).isTrue();
            assertThat(List.of(picture.at(80, 150), picture.at(320, 150)))
                    .allMatch(grey -> grey.red() == grey.green() && grey.red() > 150);
        }
    },
    GOLD_IN_A_SPECULAR_GLOSSINESS_MAP(PictureCase.FRONT) {
        @Override
        long build(LiveScene scene) {
            String material = "{extensions: {KHR_materials_pbrSpecularGlossiness: {diffuseFactor: [0, 0, 0, 1], %s}}}";
            TestGlb mapped = square(material.formatted("specularGlossinessTexture: {index: 1}"));
            mapped.texture(TestImages.png(1, 0xFFBC0099));
            place(scene, mapped, ",'position':[-0.6,0,0]");
            return place(
                    scene,
                    square(material.formatted("specularFactor: [1, 0.503, 0], glossinessFactor: 0.6")),
                    ",'position':[0.6,0,0]");
        }

        @Override
        void check(Picture picture) {
            Rgba plain = picture.at(290, 150);
            assertThat(plain.red()).isGreaterThan(plain.blue() + 100);
            assertThat(picture.at(110, 150).isNear(plain.red(), plain.green(), plain.blue(), 255, 1))
                    .isTrue();
        }
    },
    A_SKINNED_MESH_IGNORES_ITS_OWN_NODE(PictureCase.FRONT) {
        @Override
        long build(LiveScene scene) {
            List<String> scales = List.of("[1, 1, 1]", "[0, 0, 0]", "[1, 4, 1]", "[-1, 1, 1]");
            long revision = 0;
            for (int i = 0; i < scales.size(); i++) {
                TestGlb glb = TestModels.skinned()
                        .set("/materials/0", "{pbrMetallicRoughness: {metallicFactor: 0}}")
                        .set("/nodes/0/scale", scales.get(i))
                        .set("/nodes/1/rotation", "[-0.3827, 0, 0, 0.9239]");
                revision = place(scene, glb, ",'scale':0.5,'position':[%s,0,0]".formatted(0.6 * i - 0.9));
            }
            return revision;
        }

        @Override
        void check(Picture picture) {
            Rgba plain = picture.at(65, 150);
            assertThat(plain.red()).isGreaterThan(150);
            assertThat(List.of(picture.at(155, 150), picture.at(245, 150), picture.at(335, 150)))
                    .containsOnly(plain);
        }
    },
    THE_ENVIRONMENT_AS_BACKGROUND("eye=-3,0,0&target=0,0,0&background=environment") {
        @Override
        long build(LiveScene scene) {
            // Red above and green below, with a blue stripe a third of a degree wide just right of the middle.
            scene.upload(
                    "sky",
                    TestHdr.flat(
                            1024, 512, (x, y) -> (x == 540 ? 0x8000 : y < 256 ? 0x80000000 : 0x800000) | TestHdr.ONE));
            scene.configure("{'environment':'sky'}");
            return scene.post("{'mesh':{'shape':'sphere'},'material':{'metallic':1,'roughness':0,'color':'#ffffff'}}");
        }

        @Override
        void check(Picture picture) {
            assertThat(picture.at(20, 140).isRed()).isTrue();
            assertThat(picture.at(20, 160).isGreen()).isTrue();
            Picture.Patch stripe = within(picture, 0, 0, 400, 50).patch(pixel -> pixel.blue() > pixel.red());
            assertThat(stripe.area()).isBetween(50, 150);
            assertThat(stripe.x()).isBetween(245.0, 275.0);
        }
    };

    /** 150 pixels a metre. */
    private static final String FRONT = "eye=0,0,5&target=0,0,0&orthoHeight=2";

    private static final String RED = "{'unlit':true,'color':'#ff0000'}";
    private static final String GREEN = "{'unlit':true,'color':'#00ff00'}";
    private static final AtomicInteger MADE = new AtomicInteger();

    final String view;

    PictureCase(String view) {
        this.view = view;
    }

    /** Returns the last revision. */
    abstract long build(LiveScene scene);

    abstract void check(Picture picture);

    /** It has a mesh "quad": a square of 1 m that faces +Z. */
    static LiveScene newScene(String name) {
        LiveScene scene = new LiveScene(name);
        scene.putMesh(
                "quad", "{'positions':[-0.5,-0.5,0, 0.5,-0.5,0, 0.5,0.5,0, -0.5,0.5,0],'indices':[0,1,2, 0,2,3]}");
        return scene;
    }

    static Picture within(Picture picture, int left, int top, int right, int bottom) {
        return new Picture(picture.image().getSubimage(left, top, right - left, bottom - top));
    }

    private static int contrast(Picture picture, int left, int right, int y) {
        IntSummaryStatistics reds =
                IntStream.range(left, right).map(x -> picture.at(x, y).red()).summaryStatistics();
        return reds.getMax() - reds.getMin();
    }

    static TestGlb square(String material) {
        return TestGlb.textured().set("/nodes", "[{mesh: 0}]").set("/materials/0", material);
    }

    static TestGlb glass(double roughness, String volume) {
        return square("""
            {pbrMetallicRoughness: {metallicFactor: 0, roughnessFactor: %s},
             extensions: {KHR_materials_transmission: {transmissionFactor: 1}, KHR_materials_volume: %s}}""".formatted(roughness, volume));
    }

    static long place(LiveScene scene, TestGlb model, String fields) {
        String asset = "case-" + MADE.incrementAndGet();
        scene.upload(asset, model.bytes());
        return scene.post("{'model':{'asset':'" + asset + "'}" + fields + "}");
    }

    /** Upright white bars of 0.1 m on black, 2 m behind the origin. */
    static long bars(LiveScene scene) {
        scene.configure("{'background':'#000000'}");
        return scene.post(IntStream.range(-7, 7)
                .mapToObj(
                        i -> "{'mesh':{'id':'quad'},'scale':[0.1,3,1],'position':[%s,0,-2]}".formatted(0.2 * i + 0.05))
                .collect(Collectors.joining(",", "{'material':{'unlit':true,'color':'#ffffff'},'children':[", "]}")));
    }
}
