package dev.diorama.navigation.tile;

/**
 * What walks: an upright cylinder, in metres. Whatever lies between {@code maxClimb} and {@code height} above the ground
 * is in its way.
 */
public record Agent(double radius, double height, double maxClimb, double maxSlopeDeg) {
    public static final Agent DEFAULT = new Agent(0.3, 1.8, 0.2, 45);
}
