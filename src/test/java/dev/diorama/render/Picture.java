package dev.diorama.render;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Predicate;
import javax.imageio.ImageIO;

/** A decoded PNG to make assertions about. */
public record Picture(BufferedImage image) {
    /** One pixel's channels, from 0 to 255. */
    public record Rgba(int red, int green, int blue, int alpha) {
        public boolean isNear(int r, int g, int b, int a, int tolerance) {
            return Math.abs(red - r) <= tolerance
                    && Math.abs(green - g) <= tolerance
                    && Math.abs(blue - b) <= tolerance
                    && Math.abs(alpha - a) <= tolerance;
        }

        public boolean isRed() {
            return red > 100 && red > 2 * green && red > 2 * blue;
        }

        public boolean isGreen() {
            return green > 100 && green > 2 * red && green > 2 * blue;
        }
    }

    /** How many pixels match, and their mean position in pixels from the top left corner. */
    public record Patch(int area, double x, double y) {}

    public static Picture of(byte[] png) {
        try {
            return new Picture(ImageIO.read(new ByteArrayInputStream(png)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int width() {
        return image.getWidth();
    }

    public int height() {
        return image.getHeight();
    }

    public Rgba at(int x, int y) {
        int argb = image.getRGB(x, y);
        return new Rgba((argb >> 16) & 255, (argb >> 8) & 255, argb & 255, argb >>> 24);
    }

    public Rgba center() {
        return at(width() / 2, height() / 2);
    }

    public Patch patch(Predicate<Rgba> matches) {
        int area = 0;
        double sumX = 0;
        double sumY = 0;
        for (int y = 0; y < height(); y++) {
            for (int x = 0; x < width(); x++) {
                if (matches.test(at(x, y))) {
                    area++;
                    sumX += x + 0.5;
                    sumY += y + 0.5;
                }
            }
        }
        return new Patch(area, sumX / area, sumY / area);
    }

    /** The peak signal-to-noise ratio of the colour channels, in decibels; infinite for equal pictures. */
    public double psnr(Picture other) {
        if (width() != other.width() || height() != other.height()) {
            throw new AssertionError(this + " and " + other + " differ in size");
        }
        double squares = 0;
        for (int y = 0; y < height(); y++) {
            for (int x = 0; x < width(); x++) {
                Rgba a = at(x, y);
                Rgba b = other.at(x, y);
                squares += Math.pow(a.red - b.red, 2) + Math.pow(a.green - b.green, 2) + Math.pow(a.blue - b.blue, 2);
            }
        }
        return 10 * Math.log10(255.0 * 255 * 3 * width() * height() / squares);
    }

    @Override
    public String toString() {
        return "a picture of " + width() + " × " + height();
    }
}
