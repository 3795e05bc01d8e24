package dev.diorama.model.ply;

import dev.diorama.model.Loading;
import dev.diorama.model.Srgb;
import dev.diorama.model.ply.PlyTable.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The colours of a PLY's vertices or faces. */
final class PlyColors {
    /** The constant spherical harmonic, by which Gaussian splats store their colour. */
    private static final double HARMONIC = 0.28209479177387814;

    private PlyColors() {}

    /** Four linear numbers a row, or null if the table has no colours. */
    static float @Nullable [] of(PlyTable table, Loading loading) {
        List<Column> rgb = table.scalars("red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue");
        boolean splats = rgb.isEmpty();
        rgb = splats ? table.scalars("f_dc_0 f_dc_1 f_dc_2") : rgb;
        if (rgb.isEmpty()) {
            return null;
        }
        if (splats) {
            loading.warn("Gaussian splats are shown as points.");
        }
        loading.reserve(16L * table.count());
        double full = full(rgb);
        List<Column> alpha = table.scalars("alpha", "a", "diffuse_alpha");
        // Writers that have no alpha to give leave it all at 0.
        boolean opaque = alpha.isEmpty() || alpha.get(0).values().doubleStream().noneMatch(value -> value > 0);
        double fullAlpha = opaque ? 1 : full(alpha);
        float[] rgba = new float[4 * table.count()];
        for (int row = 0; row < table.count(); row++) {
            for (int channel = 0; channel < 3; channel++) {
                double value = rgb.get(channel).get(row);
                rgba[4 * row + channel] = (float) Srgb.toLinear(splats ? 0.5 + HARMONIC * value : value / full);
            }
            double coverage = opaque ? 1 : alpha.get(0).get(row) / fullAlpha;
            rgba[4 * row + 3] = coverage > 0 ? (float) Math.min(coverage, 1) : 0;
        }
        return rgba;
    }

    /** Some writers put 0…255 in floats. */
    private static double full(List<Column> channels) {
        int byType = channels.get(0).type().fullColor();
        return byType == 1
                        && channels.stream()
                                .anyMatch(channel ->
                                        channel.values().doubleStream().anyMatch(value -> value >= 2))
                ? 255
                : byType;
    }
}
