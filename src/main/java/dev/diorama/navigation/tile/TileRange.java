package dev.diorama.navigation.tile;

/** A block of tiles, from the first to the last along each axis. */
public record TileRange(long minX, long minZ, long maxX, long maxZ) {
    /** Takes a tile's coordinates. */
    @FunctionalInterface
    public interface Visitor {
        void visit(long x, long z);
    }

    /** A double, since it may pass any long. */
    public double count() {
        return (maxX - minX + 1.0) * (maxZ - minZ + 1.0);
    }

    public boolean contains(long x, long z) {
        return x >= minX && x <= maxX && z >= minZ && z <= maxZ;
    }

    public void forEach(Visitor visitor) {
        for (long z = minZ; z <= maxZ; z++) {
            for (long x = minX; x <= maxX; x++) {
                visitor.visit(x, z);
            }
        }
    }
}
