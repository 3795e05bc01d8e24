package dev.diorama.guard;

import java.util.Locale;

/** The stated ceilings. Each check refuses with the name of the setting that raises it. */
public record Limits(
        long jsonBytes,
        int jsonDepth,
        long uploadBytes,
        long decodedBytes,
        int nodes,
        int hierarchyDepth,
        int imageSide) {

    public static final Limits DEFAULT = new Limits(64L << 20, 64, 512L << 20, 2L << 30, 5_000_000, 10_000, 8192);

    /** What was taken in once must still open after a limit has been lowered. */
    public static final Limits FOR_STORED = new Limits(
            Long.MAX_VALUE,
            DEFAULT.jsonDepth() * 8,
            Long.MAX_VALUE,
            Long.MAX_VALUE,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE);

    /** No coordinate or matrix entry may be larger: a GPU's floats could not hold what follows from it. */
    public static final double LARGEST_NUMBER = 1e30;

    /** Whether a number is finite and within {@link #LARGEST_NUMBER}. */
    public static boolean isUsable(double value) {
        return Math.abs(value) <= LARGEST_NUMBER;
    }

    /** For normals, colours and the like, where a bad number is not worth a refusal. */
    public static float usableOrZero(double value) {
        return isUsable((float) value) ? (float) value : 0;
    }

    public static Refusal unusable(double value) {
        return Refusal.invalid("A number must be finite and within ±1e30, and " + value + " is not.");
    }

    public void checkJsonBytes(long bytes) {
        check(bytes, jsonBytes, "The JSON body is over the limit of %,d bytes", "json-size");
    }

    public void checkUploadBytes(long bytes) {
        check(bytes, uploadBytes, "The upload is over the limit of %,d bytes", "upload-size");
    }

    public void checkDecodedBytes(long bytes) {
        check(bytes, decodedBytes, "The file would decode to more than the limit of %,d bytes", "decoded-size");
    }

    public void checkNodes(long count) {
        check(count, nodes, "The scene would have more than the limit of %,d nodes", "nodes");
    }

    public void checkHierarchyDepth(long levels) {
        check(levels, hierarchyDepth, "The hierarchy would be deeper than the limit of %,d levels", "hierarchy-depth");
    }

    public void checkImageSide(long pixels) {
        check(pixels, imageSide, "The image has a side over the limit of %,d pixels", "image-side");
    }

    public Refusal jsonTooDeep() {
        return refusal(jsonDepth, "The JSON nests deeper than the limit of %,d levels", "json-depth");
    }

    private static void check(long value, long limit, String message, String setting) {
        if (value > limit) {
            throw refusal(limit, message, setting);
        }
    }

    private static Refusal refusal(long limit, String message, String setting) {
        return Refusal.tooLarge(
                String.format(Locale.ROOT, message, limit) + ". The setting is diorama.limits." + setting + ".");
    }
}
