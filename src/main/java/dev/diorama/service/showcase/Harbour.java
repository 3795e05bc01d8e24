package dev.diorama.service.showcase;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import dev.diorama.scene.body.RigidBody;
import java.util.ArrayList;
import java.util.List;

/** The quay and what floats. */
final class Harbour {
    static final double QUAY = Island.STREET + 0.04;

    private static final int ORANGES = 12;
    private static final int STEPS_ON_BELT = 30;
    private static final int STEPS_IN_AIR = 10;

    private Harbour() {}

    static Piece quay() {
        Piece quay = new Piece("quay", 0, QUAY, 0);
        quay.add("wall", 0, -1.1, 2.6).box(9.8, 2.2, 3.2).color(Palette.STONE);
        for (int i = 0; i < 3; i++) {
            streetLamp(quay.add("lamp-" + (i + 1), -4.4 + 2.35 * i, 0, 3.3));
        }
        Piece pier = quay.add("pier", -1.2, -0.15, 4.2).color(Palette.PLANK);
        for (int i = 0; i < 10; i++) {
            pier.add("plank-" + (i + 1), 0, 0, 0.2 + 0.36 * i).box(1.1, 0.08, 0.31);
        }
        for (int i = 0; i < 6; i++) {
            int pair = i / 2;
            pier.add("pile-" + (i + 1), i % 2 - 0.5, -0.9, 0.8 + 1.3 * pair)
                    .box(0.13, 2.3, 0.13)
                    .color(Palette.TIMBER);
        }
        streetLamp(pier.add("lamp", -0.5, 0.04, 3.15).turned(0, -90, 0));
        return quay;
    }

    /** Its arm reaches along −Z. */
    private static void streetLamp(Piece lamp) {
        lamp.color(Palette.NAVY);
        lamp.add("post", 0, 0.8, 0).box(0.06, 1.6, 0.06);
        lamp.add("arm", 0, 1.6, -0.2).box(0.05, 0.05, 0.5);
        lamp.add("globe", 0, 1.47, -0.4).lamp(0.24, 7);
    }

    /** Bodies in a stack that cannot stand: it topples into the harbour once physics runs. */
    static Piece crates() {
        Piece crates = new Piece("crates", -3.3, QUAY, 3.85);
        List<Color> colors = List.of(Palette.PLANK, Palette.TEAL, Palette.RED, Palette.OCHRE, Palette.SKY);
        for (int i = 0; i < colors.size(); i++) {
            crates.add("crate-" + (i + 1), 0.03 * i, 0.22 + 0.44 * i, 0.03 * i * (i + 2))
                    .box(0.44, 0.44, 0.44)
                    .turned(0, 23 * i, 0)
                    .color(colors.get(i))
                    .with(RigidBody.TYPE, RigidBody.DEFAULT);
        }
        return crates;
    }

    /** Oranges ride up a belt and fall into the freighter. They follow the clock, so they cost nothing unwatched. */
    static Piece conveyor() {
        Piece conveyor = new Piece("conveyor", 2.5, QUAY, 2.9).color(Palette.SLATE);
        double run = 2.2;
        double rise = 1.55;
        conveyor.add("hopper", 0, 0.25, 0).box(0.7, 0.5, 0.6).color(Palette.TEAL);
        conveyor.add("leg", 0, 0.45, 1.1).box(0.3, 0.9, 0.08);
        conveyor.add("belt", 0, 0.2 + rise / 2, run / 2)
                .box(0.36, 0.08, Math.hypot(run, rise))
                .turned(-Math.toDegrees(Math.atan2(rise, run)), 0, 0);
        List<Vec3> way = new ArrayList<>();
        for (int step = 0; step <= STEPS_ON_BELT; step++) {
            way.add(new Vec3(0, 0.25 + rise * step / STEPS_ON_BELT, run * step / STEPS_ON_BELT));
        }
        for (int step = 1; step <= STEPS_IN_AIR; step++) {
            double fallen = (double) step / STEPS_IN_AIR;
            way.add(new Vec3(0, 0.25 + rise + 0.4 * fallen - 2.4 * fallen * fallen, run + 0.55 * fallen));
        }
        for (int i = 0; i < ORANGES; i++) {
            conveyor.add("orange-" + (i + 1), 0, 0, 0)
                    .form(Form.LUMP, 0.22, 0.22, 0.22)
                    .color(Palette.ORANGE)
                    .looping(way, 4, 4.0 * i / ORANGES);
        }
        return conveyor;
    }

    static Piece crane() {
        Piece crane = new Piece("crane", 3.9, QUAY, 3.2).color(Palette.OCHRE);
        crane.add("foot", 0, 0.1, 0).box(1, 0.2, 1).color(Palette.SLATE);
        crane.add("mast", 0, 0.2, 0).form(Form.TOWER, 0.55, 1.4, 0.55);
        Piece turret = crane.add("turret", 0, 1.6, 0).swinging(72, 14, 9);
        turret.add("cab", 0, 0.3, -0.1).box(0.7, 0.6, 1);
        turret.add("glass", 0, 0.38, 0.2).box(0.74, 0.26, 0.3).color(Palette.NAVY);
        turret.add("weight", 0, 0.2, -0.75).box(0.6, 0.4, 0.35).color(Palette.SLATE);
        turret.add("jib", 0, 1.15, 1.35).box(0.16, 0.18, 2.7).turned(-33, 0, 0);
        Piece hoist = turret.add("hoist", 0, 1.85, 2.42);
        hoist.add("cable", 0, -0.65, 0).box(0.03, 1.3, 0.03).color(Palette.NAVY);
        hoist.add("load", 0, -1.5, 0).box(0.8, 0.42, 0.42).turned(0, 25, 0).color(Palette.RED);
        return crane;
    }

    static Piece boats() {
        Piece boats = new Piece("boats", 0, 0, 0);
        freighter(boats.add("freighter", 3, 0, 5.6));
        yacht(boats.add("yacht", 8.9, 0, 6.2).turned(0, 35, 0), Palette.RED);
        yacht(boats.add("dinghy", -5, 0, 8.3).turned(0, 10, 0).scaled(0.7), Palette.OCHRE);
        yacht(boats.add("sloop", 9.6, 0, -8.6).turned(0, 60, 0).scaled(0.8), Palette.TEAL);
        hull(boats.add("rowing-boat", -0.1, 0, 7.4).turned(0, 80, 0), 1.4, 0.6, 0.22, Palette.RED);
        Piece buoy = boats.add("buoy", 5.4, 0, 8.3).turned(0, 0, 8);
        buoy.add("float", 0, -0.1, 0).form(Form.TOWER, 0.45, 0.25, 0.45).color(Palette.CHALK);
        buoy.add("mark", 0, 0.15, 0).form(Form.SPIRE, 0.36, 0.6, 0.36).color(Palette.RED);
        return boats;
    }

    private static void hull(Piece boat, double length, double beam, double freeboard, Color color) {
        boat.add("hull", 0, -0.2, 0)
                .form(Form.HULL, length, freeboard + 0.2, beam)
                .color(color);
        boat.add("deck", -0.01 * length, freeboard - 0.08, 0)
                .form(Form.HULL, 0.88 * length, 0.1, 0.8 * beam)
                .color(Palette.PLANK);
    }

    private static void freighter(Piece ship) {
        hull(ship, 5, 1.5, 0.55, Palette.NAVY);
        ship.add("bridge", -1.7, 1, 0).box(0.9, 0.9, 0.9).color(Palette.CHALK);
        ship.add("windows", -1.62, 1.2, 0).box(0.78, 0.2, 0.94).glowing(Palette.LAMP);
        ship.add("funnel", -1.85, 1.7, 0).cylinder(0.17, 0.55).color(Palette.RED);
        ship.add("mast", 2.05, 1.1, 0).box(0.05, 1.1, 0.05).color(Palette.CHALK);
        ship.add("lamp", 2.05, 1.72, 0).lamp(0.18, 6);
        ship.add("hold", -0.5, 0.65, 0).box(1.1, 0.2, 1).color(Palette.SLATE);
        ship.add("oranges", -0.5, 0.7, 0).form(Form.SPIRE, 1, 0.4, 0.95).color(Palette.ORANGE);
        List<Color> cargo = List.of(Palette.TEAL, Palette.OCHRE, Palette.CHALK, Palette.ROSE);
        for (int i = 0; i < cargo.size(); i++) {
            ship.add("container-" + (i + 1), i < 2 ? 0.55 : 1.4, 0.78, i % 2 == 0 ? -0.24 : 0.24)
                    .box(0.8, 0.42, 0.42)
                    .color(cargo.get(i));
        }
    }

    private static void yacht(Piece yacht, Color jib) {
        hull(yacht.color(Palette.CHALK), 2.8, 1, 0.32, Palette.CHALK);
        yacht.add("mast", 0.2, 1.8, 0).box(0.06, 3, 0.06).color(Palette.TIMBER);
        yacht.add("lamp", -0.7, 0.42, 0.2).lamp(0.16, 2.5);
        yacht.add("mainsail", 0.14, 0.65, 0).form(Form.SAIL, 1.4, 2.55, 0.02).turned(0, -12, 0);
        yacht.add("jib", 0.3, 0.55, 0)
                .form(Form.SAIL, 1, 2.3, 0.02)
                .turned(0, 180, 0)
                .color(jib);
    }
}
