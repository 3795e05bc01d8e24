package dev.diorama.render.label;

import dev.diorama.material.Color;
import dev.diorama.scene.component.Label;
import java.awt.Graphics2D;
import java.awt.Polygon;
import java.awt.RenderingHints;
import java.awt.font.TextLayout;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;

/**
 * Draws a label: its text on a plate that contrasts with it, over a tip that points at the node. Sizes are pixels. The
 * page's counterpart is plate.js.
 */
final class Plate {
    private static final int FONT_SIZE = 13;
    private static final int LINE_HEIGHT = 18;
    private static final int BASELINE = 14;
    private static final int WIDEST_LINE = 320;
    private static final int MOST_WRAPPED_LINES = 16;
    private static final int PADDING_X = 7;
    private static final int PADDING_Y = 2;
    private static final int CORNER_RADIUS = 4;
    private static final int TIP = 5;

    /** Text of this luminance stands out equally from the dark plate and the light one. */
    private static final double MIDDLE_LUMINANCE = 0.2;

    private static final java.awt.Color DARK = new java.awt.Color(0x14171C);
    private static final java.awt.Color LIGHT = new java.awt.Color(0xF7F8FA);
    private static final java.awt.Color RIM = new java.awt.Color(0x80858C);

    private final Typesetter typesetter = new Typesetter(FONT_SIZE);

    /** The tip is at the middle of the lower edge. The width is even, so that this is between two pixels. */
    BufferedImage draw(Label label) {
        List<TextLayout> lines = typesetter.lines(label.text(), WIDEST_LINE).stream()
                .limit(MOST_WRAPPED_LINES)
                .toList();
        double textWidth =
                lines.stream().mapToDouble(TextLayout::getVisibleAdvance).max().orElse(0);
        int width = 2 * (int) Math.ceil(Math.max(textWidth, TIP) / 2 + PADDING_X);
        int height = lines.size() * LINE_HEIGHT + 2 * PADDING_Y + TIP;
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        pen.setColor(RIM);
        fill(pen, width, height, 0);
        pen.setColor(luminance(label.color()) > MIDDLE_LUMINANCE ? DARK : LIGHT);
        fill(pen, width, height, 1);
        pen.setColor(srgb(label.color()));
        for (int i = 0; i < lines.size(); i++) {
            TextLayout line = lines.get(i);
            float trailing = line.isLeftToRight() ? 0 : line.getAdvance() - line.getVisibleAdvance();
            line.draw(pen, (width - line.getVisibleAdvance()) / 2 - trailing, PADDING_Y + i * LINE_HEIGHT + BASELINE);
        }
        pen.dispose();
        return image;
    }

    private static void fill(Graphics2D pen, int width, int height, int inset) {
        int corner = 2 * (CORNER_RADIUS - inset);
        pen.fill(
                new RoundRectangle2D.Double(inset, inset, width - 2 * inset, height - TIP - 2 * inset, corner, corner));
        int base = height - TIP - 1 - inset;
        int middle = width / 2;
        int reach = TIP + 1;
        pen.fill(new Polygon(
                new int[] {middle - reach, middle, middle + reach}, new int[] {base, base + reach, base}, 3));
    }

    private static double luminance(Color color) {
        return 0.2126 * color.red() + 0.7152 * color.green() + 0.0722 * color.blue();
    }

    private static java.awt.Color srgb(Color color) {
        return new java.awt.Color(
                Color.toSrgbByte(color.red()), Color.toSrgbByte(color.green()), Color.toSrgbByte(color.blue()), (int)
                        Math.round(255 * color.alpha()));
    }
}
