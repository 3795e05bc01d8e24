package dev.diorama.service.showcase;

import dev.diorama.material.Color;

/** The showcase's colours. */
final class Palette {
    static final Color CHALK = Color.ofHex("#f6efe0");
    static final Color RED = Color.ofHex("#d9503f");
    static final Color OCHRE = Color.ofHex("#f0b445");
    static final Color TEAL = Color.ofHex("#4b9c9b");
    static final Color ROSE = Color.ofHex("#e99a85");
    static final Color SKY = Color.ofHex("#8fb8d6");
    static final Color NAVY = Color.ofHex("#2d4563");
    static final Color TILE = Color.ofHex("#b85c40");
    static final Color SLATE = Color.ofHex("#566074");
    static final Color STONE = Color.ofHex("#b9b2a6");
    static final Color ROCK = Color.ofHex("#8d8a8c");
    static final Color PLANK = Color.ofHex("#c49a68");
    static final Color TIMBER = Color.ofHex("#6f4e37");
    static final Color WALNUT = Color.ofHex("#4a3529");
    static final Color SAND = Color.ofHex("#ecd9a4");
    static final Color GRASS = Color.ofHex("#8dba5e");
    static final Color LEAF = Color.ofHex("#6aa552");
    static final Color PINE = Color.ofHex("#38795a");
    static final Color WATER = Color.ofHex("#35a7c4");
    static final Color DEEP = Color.ofHex("#17567e");
    static final Color LAMP = Color.ofHex("#ffdf8e");
    static final Color LAMPLIGHT = Color.ofHex("#ffc978");
    static final Color HAZE = Color.linear(1, 0.8, 0.4, 0.6);
    static final Color ORANGE = Color.ofHex("#ff8a1e");
    static final Color SKIN = Color.ofHex("#e3ae86");
    static final Color SUNSET = Color.ofHex("#ff9d6b");
    static final Color TWILIGHT = Color.ofHex("#8f9cff");
    static final Color NIGHTFALL = Color.ofHex("#2b2750");

    private Palette() {}

    static Color mix(Color from, Color to, double share) {
        return Color.linear(
                from.red() + share * (to.red() - from.red()),
                from.green() + share * (to.green() - from.green()),
                from.blue() + share * (to.blue() - from.blue()),
                1);
    }
}
