package dev.diorama.model;

import dev.diorama.geometry.Vec3;
import dev.diorama.material.Color;
import dev.diorama.material.Image;
import dev.diorama.material.Images;
import java.util.HexFormat;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The mean red, green and blue of an image, from 0 to 1: as plain numbers, and as sRGB turned into linear light. */
record MapMean(Vec3 asData, Vec3 asColor) {
    static final MapMean FULL = new MapMean(Vec3.ONE, Vec3.ONE);
    static final MapMean NONE = new MapMean(Vec3.ZERO, Vec3.ZERO);

    private static final int LEVELS = 256;
    private static final double[] LINEAR = IntStream.range(0, LEVELS)
            .mapToDouble(level -> Color.ofHex(
                            "#" + HexFormat.of().toHexDigits((byte) level).repeat(3))
                    .red())
            .toArray();

    static MapMean of(Image image) {
        byte[] rgba = Images.decodeRgba(image);
        int[][] histograms = new int[4][LEVELS];
        for (int at = 0; at < rgba.length; at++) {
            histograms[at % 4][Byte.toUnsignedInt(rgba[at])]++;
        }
        return new MapMean(mean(histograms, level -> level / 255.0), mean(histograms, level -> LINEAR[level]));
    }

    private static Vec3 mean(int[][] histograms, IntToDoubleFunction value) {
        return new Vec3(mean(histograms[0], value), mean(histograms[1], value), mean(histograms[2], value));
    }

    private static double mean(int[] histogram, IntToDoubleFunction value) {
        double sum = 0;
        for (int level = 0; level < LEVELS; level++) {
            sum += histogram[level] * value.applyAsDouble(level);
        }
        return sum / IntStream.of(histogram).sum();
    }
}
