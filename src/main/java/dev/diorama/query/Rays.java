package dev.diorama.query;

import dev.diorama.geometry.math.Ray;

/**
 * Rays to cast.
 *
 * @param numbers eight a ray: its origin, its direction, its greatest distance and its least
 * @param tolerance how near a ray must pass to a point or a line, in metres
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody compares these, and a list would take four times the memory.
public record Rays(double[] numbers, boolean all, double tolerance) {
    public static final int STRIDE = 8;
    public static final int FAR = 6;
    public static final int NEAR = 7;
    public static final double DEFAULT_TOLERANCE = 0.01;

    public int count() {
        return numbers.length / STRIDE;
    }

    void aim(int number, Ray ray) {
        ray.aim(numbers, number * STRIDE, numbers[number * STRIDE + FAR]);
        ray.limit(numbers[number * STRIDE + NEAR], ray.far());
    }
}
