package dev.diorama.model.obj;

import dev.diorama.model.Loading;
import dev.diorama.model.Srgb;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HexFormat;

/** ZBrush's vertex colours: "#MRGB" comments with eight hexadecimal digits a vertex, of which the first two are a mask. */
final class Polypaint {
    private static final int DIGITS = 8;

    private final IntArrayList colors = new IntArrayList();
    private final Loading loading;
    private boolean damaged;

    Polypaint(Loading loading) {
        this.loading = loading;
    }

    void read(String comment) {
        String digits = comment.replace(" ", "");
        if (digits.length() % DIGITS != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            damaged = true;
            return;
        }
        loading.reserve(digits.length());
        for (int at = 0; at < digits.length(); at += DIGITS) {
            colors.add(HexFormat.fromHexDigits(digits, at, at + DIGITS));
        }
    }

    /** Once the file is read. */
    void check(int vertices) {
        if (damaged || (!colors.isEmpty() && colors.size() != vertices)) {
            loading.warn("The #MRGB comments do not hold one colour for each of the " + vertices
                    + " vertices, and are ignored.");
            colors.clear();
        }
    }

    boolean isEmpty() {
        return colors.isEmpty();
    }

    /** In linear light. */
    float color(int position, int channel) {
        return (float) Srgb.toLinear((colors.getInt(position) >> (16 - 8 * channel) & 0xFF) / 255.0);
    }
}
