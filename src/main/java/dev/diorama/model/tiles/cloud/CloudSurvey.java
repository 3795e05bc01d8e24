package dev.diorama.model.tiles.cloud;

import dev.diorama.material.ColorBy;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Looks at every point of a cloud once, to find what its tiles have in common. */
final class CloudSurvey implements PointSource.Sink {
    private static final int MOST_SAMPLED = 1 << 13;

    /** A colour scale leaves this share of the values out at each end, so that a few stray ones do not flatten it. */
    private static final double STRAY = 0.01;

    private final Points sample = new Points(MOST_SAMPLED);
    private final Random random = new Random(0);
    private long seen;
    private long nextSampled;
    private long anyBits;
    private float leastIntensity = Float.POSITIVE_INFINITY;
    private float mostIntensity = Float.NEGATIVE_INFINITY;

    @Override
    public void add(double x, double y, double z, long attributes) {
        anyBits |= attributes;
        float intensity = Attributes.intensity(attributes);
        leastIntensity = intensity < leastIntensity ? intensity : leastIntensity;
        mostIntensity = intensity > mostIntensity ? intensity : mostIntensity;
        if (!sample.isFull()) {
            sample.add(x, y, z, attributes);
        } else if (seen >= nextSampled) {
            // A reservoir sample, which skips ahead by as many points as would go by between two that it takes.
            sample.set(random.nextInt(MOST_SAMPLED), x, y, z, attributes);
            nextSampled = seen + 1 + random.nextLong(2 * seen / MOST_SAMPLED);
        }
        seen++;
    }

    CloudTraits traits(PointSource.Grid grid) {
        boolean isWide = Attributes.isWide(anyBits);
        Set<ColorBy> has = EnumSet.of(ColorBy.HEIGHT);
        if (Attributes.rgb(anyBits, isWide) != 0) {
            has.add(ColorBy.RGB);
        }
        if (leastIntensity < mostIntensity) {
            has.add(ColorBy.INTENSITY);
        }
        if (Attributes.classOf(anyBits) != 0) {
            has.add(ColorBy.CLASSIFICATION);
        }
        CloudTraits.Range intensity = range(point -> Attributes.intensity(sample.attributes(point)));
        return new CloudTraits(
                grid,
                has,
                isWide,
                intensity.low() < intensity.high() ? intensity : new CloudTraits.Range(leastIntensity, mostIntensity),
                range(point -> sample.coordinate(point, 1)),
                range(point -> sample.coordinate(point, 2)));
    }

    private CloudTraits.Range range(IntToDoubleFunction value) {
        double[] sorted =
                IntStream.range(0, sample.count).mapToDouble(value).sorted().toArray();
        int stray = (int) (STRAY * sorted.length);
        return new CloudTraits.Range(sorted[stray], sorted[sorted.length - 1 - stray]);
    }
}
