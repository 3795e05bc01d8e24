package dev.diorama.navigation.search;

/** A point seen from above, in cells. */
record Point(double x, double z) {
    double distance(Point other) {
        return Math.sqrt((other.x - x) * (other.x - x) + (other.z - z) * (other.z - z));
    }

    /** Positive if, seen from here, {@code point} lies to the left of {@code ahead}. */
    double turn(Point ahead, Point point) {
        return (ahead.x - x) * (point.z - z) - (ahead.z - z) * (point.x - x);
    }
}
