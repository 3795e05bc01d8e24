package dev.diorama.thumbnail;

import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.material.Color;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;

/** What a thumbnail changes about a model's materials, so that there is something to see. */
final class Styles {
    /** Points are given the size at which, spread evenly, they would cover the picture this many times. */
    private static final double POINT_COVER = 1;

    private static final double SMALLEST_POINT = 1.5;
    private static final double LARGEST_POINT_SHARE = 1.0 / 50;
    private static final double OUTLINE_WIDTH = 2;
    private static final Color ON_DARK = Color.ofHex("#e6e8eb");
    private static final Color ON_LIGHT = Color.ofHex("#30343b");
    private static final Color ON_ANYTHING = Color.ofHex("#80858c");

    private Styles() {}

    static MaterialOverride plain(Subject subject, ThumbnailOptions options, boolean fromBehind) {
        long points = subject.count(Primitive.POINTS);
        double side = Math.min(options.width(), options.height());
        double spread = side * Math.sqrt(POINT_COVER / (double) Math.max(1, points));
        Double pointSize = points == 0 ? null : Math.max(SMALLEST_POINT, Math.min(spread, side * LARGEST_POINT_SHARE));
        return new MaterialOverride(
                null, null, null, null, null, null, fromBehind ? true : null, null, pointSize, null, null, null, null);
    }

    /** Opaque edges, in a colour that stands out. */
    static MaterialOverride outline(ThumbnailOptions options) {
        Color behind = options.background().color();
        Color color = behind.alpha() < 0.5 ? ON_ANYTHING : behind.green() < 0.2 ? ON_DARK : ON_LIGHT;
        return new MaterialOverride(
                color,
                null,
                null,
                null,
                1.0,
                true,
                true,
                true,
                null,
                OUTLINE_WIDTH,
                null,
                Material.AlphaMode.OPAQUE,
                null);
    }
}
