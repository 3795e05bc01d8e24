package dev.diorama.service.showcase;

import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Role;
import java.util.Arrays;
import java.util.List;

/** The buildings. */
final class Town {
    private static final List<Color> WALLS =
            List.of(Palette.OCHRE, Palette.CHALK, Palette.RED, Palette.SKY, Palette.ROSE, Palette.TEAL, Palette.CHALK);

    /** The id of the mesh that {@link #beam} makes. */
    static final String BEAM = "beam";

    private Town() {}

    /** An open cone down −Z, which fades out along its length. */
    static MeshSource beam() {
        int sides = 12;
        double[] positions = new double[3 * (sides + 2)];
        float[] colors = new float[4 * (sides + 2)];
        Arrays.fill(colors, 1);
        for (int vertex = 1; vertex <= sides + 1; vertex++) {
            double angle = 2 * Math.PI * vertex / sides;
            positions[3 * vertex] = 1.5 * Math.cos(angle);
            positions[3 * vertex + 1] = 1.5 * Math.sin(angle);
            positions[3 * vertex + 2] = -8.5;
            colors[4 * vertex + 3] = 0;
        }
        return MeshSource.builder()
                .mode(MeshMode.TRIANGLE_FAN)
                .positions(positions)
                .colors(colors)
                .build();
    }

    static Piece houses() {
        Piece town = new Piece("town", 0, 0, 0);
        int[] storeys = {2, 3, 2, 3, 2, 2};
        for (int i = 0; i < storeys.length; i++) {
            house(town.add("house-" + (i + 1), -4.2 + 1.32 * i, Island.STREET, 0.7), i, storeys[i]);
        }
        double[][] cottages = {{-6.4, 0.9, 25}, {-3.4, -1.9, 10}, {3.3, -2.0, -10}, {6.6, -2.6, 20}};
        for (int i = 0; i < cottages.length; i++) {
            double[] place = cottages[i];
            Piece cottage = town.plant("cottage-" + (i + 1), place[0], place[1]).turned(0, place[2], 0);
            house(cottage, 2 * i + 4, 1);
            cottage.add("bracket", 0, 1.17, 0.85).box(0.03, 0.03, 0.36).color(Palette.NAVY);
            cottage.add("lamp", 0, 1.1, 1).lamp(0.12, 1.5);
        }
        church(town.plant("church", 0.6, -2.4));
        return town;
    }

    private static void house(Piece house, int number, int storeys) {
        double height = 0.25 + 0.62 * storeys;
        house.color(WALLS.get(number % WALLS.size()));
        house.add("walls", 0, height / 2 - 0.4, 0).box(1.2, height + 0.8, 1.4);
        roof(house.add("roof", 0, height, 0), 1.2, 1.4, number % 3 == 1 ? Palette.SLATE : Palette.TILE);
        house.add("chimney", 0.3, height + 0.6, -0.3).box(0.18, 0.6, 0.18).color(Palette.STONE);
        house.add("door", -0.26, 0.3, 0.7).box(0.28, 0.56, 0.06).color(Palette.TIMBER);
        for (int i = 1; i < 2 * storeys; i++) {
            int storey = i / 2;
            Piece window = house.add("window-" + i, i % 2 == 0 ? -0.26 : 0.26, 0.46 + 0.6 * storey, 0)
                    .box(0.24, 0.3, 1.44);
            if ((i + number) % 3 != 0) {
                window.glowing(Palette.LAMP);
            } else {
                window.color(Palette.NAVY);
            }
        }
    }

    /** The gable takes the walls' colour, and two slopes lie on it at 45°. */
    private static void roof(Piece roof, double width, double depth, Color color) {
        roof.add("gable", 0, 0, 0).form(Form.GABLE, width, width / 2, depth);
        for (int side : new int[] {-1, 1}) {
            roof.add(side < 0 ? "left" : "right", side * (width / 4 + 0.03), width / 4 + 0.01, 0)
                    .box(width * 0.707 + 0.14, 0.08, depth + 0.2)
                    .turned(0, 0, -45 * side)
                    .color(color);
        }
    }

    private static void lampPost(Piece lamp) {
        lamp.lamp(0.16, 5).add("post", 0, -0.85, 0).box(0.05, 1.6, 0.05).color(Palette.NAVY);
    }

    private static void church(Piece church) {
        church.color(Palette.CHALK);
        Piece nave = church.add("nave", -1.3, 0, 0).turned(0, 90, 0);
        nave.add("walls", 0, 0.8, 0).box(1.4, 2.4, 2);
        roof(nave.add("roof", 0, 2, 0), 1.4, 2, Palette.TILE);
        church.add("tower", 0, 1.8, 0).box(1, 4.2, 1);
        church.add("cornice", 0, 3.9, 0).box(1.16, 0.1, 1.16);
        church.add("spire", 0, 3.95, 0).form(Form.SPIRE, 1.2, 1.7, 1.2).color(Palette.TEAL);
        church.add("belfry", 0, 3.35, 0).box(1.04, 0.55, 0.3).color(Palette.NAVY);
        church.add("clock", 0, 3.35, 0).cylinder(0.28, 1.06).turned(90, 0, 0).glowing(Palette.LAMP);
    }

    static Piece glasshouse() {
        Piece glasshouse = new Piece("glasshouse", -7.4, Island.STREET + 0.1, 3.7).turned(0, 62, 0);
        double width = Glazing.WIDTH;
        double depth = Glazing.DEPTH;
        glasshouse
                .add("footing", 0, -0.75, 0)
                .box(width + 0.3, 1.5, depth + 0.3)
                .color(Palette.PLANK);
        glasshouse.add("glass", 0, 0, 0).placing(Glazing.ASSET);
        Piece frame = glasshouse.add("frame", 0, 0, 0).color(Palette.CHALK);
        frame.add("ridge", 0, Glazing.RIDGE, 0).box(0.07, 0.07, depth + 0.1);
        double rise = Glazing.RIDGE - Glazing.EAVES;
        for (int side : new int[] {-1, 1}) {
            Piece half = frame.add(side < 0 ? "left" : "right", 0, 0, 0);
            half.add("eaves", side * width / 2, Glazing.EAVES, 0).box(0.05, 0.05, depth);
            for (int i = 0; i < 4; i++) {
                double z = depth * (i / 3.0 - 0.5);
                half.add("post-" + (i + 1), side * width / 2, Glazing.EAVES / 2, z)
                        .box(0.05, Glazing.EAVES, 0.05);
                half.add("rafter-" + (i + 1), side * width / 4, Glazing.EAVES + rise / 2, z)
                        .box(Math.hypot(width / 2, rise), 0.05, 0.05)
                        .turned(0, 0, -side * Math.toDegrees(Math.atan2(rise, width / 2)));
            }
        }
        List<Color> blooms =
                List.of(Palette.LEAF, Palette.RED, Palette.GRASS, Palette.OCHRE, Palette.ROSE, Palette.LEAF);
        for (int i = 0; i < blooms.size(); i++) {
            int row = i / 2;
            glasshouse
                    .add("plant-" + (i + 1), i % 2 == 0 ? -0.5 : 0.5, 0, 0.85 * (row - 1))
                    .form(Form.LUMP, 0.6, i % 2 == 0 ? 0.85 : 0.5, 0.6)
                    .color(blooms.get(i));
        }
        frame.add("cord", 0, Glazing.RIDGE - 0.25, 0).box(0.02, 0.5, 0.02);
        glasshouse.add("lamp", 0, Glazing.EAVES + 0.15, 0).lamp(0.24, 12);
        return glasshouse;
    }

    static Piece lighthouse() {
        Piece lighthouse = new Piece("lighthouse", 8, Island.height(8, -0.4), -0.4);
        lighthouse.add("footing", 0, -0.4, 0).form(Form.TOWER, 2.3, 0.7, 2.3).color(Palette.STONE);
        double width = 1.7;
        for (int band = 0; band < 4; band++) {
            lighthouse
                    .add("band-" + (band + 1), 0, 0.3 + band, 0)
                    .form(Form.TOWER, width, 1, width)
                    .color(band % 2 == 0 ? Palette.CHALK : Palette.RED);
            width *= Form.TAPER;
        }
        lighthouse.add("door", 0, 0.6, 0.76).box(0.32, 0.6, 0.2).color(Palette.NAVY);
        lampPost(lighthouse.add("lamp", 0.5, 1.1, 1.35));
        lighthouse.add("gallery", 0, 4.36, 0).cylinder(0.72, 0.12).color(Palette.NAVY);
        Piece lantern =
                lighthouse.add("lantern", 0, 4.74, 0).cylinder(0.33, 0.64).glowing(Palette.LAMP);
        Piece lens = lantern.add("turntable", 0, 0, 0)
                .swinging(132, 185, 8)
                .add("lens", 0, 0.1, -0.3)
                .turned(-40, 0, 0);
        lens.add("light", 0, 0, -0.7).shining(900, 16, 11);
        lens.add("beam", 0, 0, 0).mesh(BEAM).glowing(Palette.HAZE).with(Role.TYPE, Role.HELPER);
        lighthouse.add("cap", 0, 5.06, 0).form(Form.SPIRE, 1.15, 0.65, 1.15).color(Palette.RED);
        return lighthouse;
    }

    static Piece windmill() {
        Piece windmill = new Piece("windmill", -6, Island.height(-6, -4.4), -4.4)
                .turned(0, 20, 0)
                .color(Palette.CHALK);
        windmill.add("base", 0, -0.4, 0).form(Form.TOWER, 1.8, 1.4, 1.8).color(Palette.STONE);
        windmill.add("tower", 0, 1, 0).form(Form.TOWER, 1.8 * Form.TAPER, 1.6, 1.8 * Form.TAPER);
        windmill.add("cap", 0, 2.6, 0).form(Form.SPIRE, 1.7, 1, 1.7).color(Palette.TILE);
        windmill.add("door", 0, 0.3, 0.76).box(0.36, 0.64, 0.24).color(Palette.TIMBER);
        lampPost(windmill.add("lamp", 0.5, 0.9, 1.45));
        Piece sails = windmill.add("sails", 0, 2.55, 1)
                .turned(0, 0, 25)
                .spinning(0, 0, 1, -30)
                .color(Palette.TIMBER);
        sails.add("axle", 0, 0, -0.2).cylinder(0.13, 0.7).turned(90, 0, 0);
        for (int i = 0; i < 4; i++) {
            Piece blade = sails.add("blade-" + (i + 1), 0, 0, 0).turned(0, 0, 90 * i);
            blade.add("spar", 0, 1.1, 0).box(0.08, 2.2, 0.08);
            blade.add("cloth", 0.27, 1.35, 0).box(0.48, 1.6, 0.03).color(Palette.CHALK);
        }
        return windmill;
    }
}
