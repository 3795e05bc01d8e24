package dev.diorama.physics.world;

import dev.diorama.guard.Account;
import dev.diorama.physics.bullet.Space;
import dev.diorama.physics.capture.ObstacleSpec;
import dev.diorama.physics.capture.Regions;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The obstacles that Bullet has, kept level with those that the scene has near the bodies. */
final class Obstacles {
    private final Long2ObjectMap<Obstacle> byOrdinal = new Long2ObjectLinkedOpenHashMap<>();
    private final Set<Obstacle> moving = new LinkedHashSet<>();
    private final Space space;
    private final PairFilter pairs;
    private final Account memory = Account.held();
    private final Runnable checkTime;
    private long bytesAfterDropping;
    private int withMeshes;

    Obstacles(Space space, PairFilter pairs, Runnable checkTime) {
        this.space = space;
        this.pairs = pairs;
        this.checkTime = checkTime;
    }

    Collection<Obstacle> moving() {
        return moving;
    }

    boolean haveMeshes() {
        return withMeshes > 0;
    }

    /** Whether so many have come since the far ones were last dropped that it is time to do that again. */
    boolean haveGrown() {
        return memory.bytes() > 2 * bytesAfterDropping + (1 << 20);
    }

    /**
     * Takes on the obstacles that the scene has within some regions.
     *
     * @param areAll whether the regions are those of all bodies. If not, obstacles are only added
     * @param seconds until the time that {@code specs} are of
     * @param carried around the bodies that a write has taken along with their parents. What is there has jumped with them
     * @return the packed boxes where something has come or gone
     */
    List<double[]> update(
            List<ObstacleSpec> specs, Regions regions, boolean areAll, double now, double seconds, Regions carried) {
        List<double[]> disturbed = new ArrayList<>();
        if (areAll) {
            LongSet near = LongOpenHashSet.toSet(specs.stream().mapToLong(ObstacleSpec::ordinal));
            byOrdinal
                    .keySet()
                    .longStream()
                    .filter(ordinal -> !near.contains(ordinal))
                    .boxed()
                    .toList()
                    .forEach(ordinal -> disturbed.add(remove(ordinal)));
        }
        for (ObstacleSpec spec : specs) {
            Obstacle known = byOrdinal.get(spec.ordinal());
            if (known != null && areAll && !follow(known, spec, now, seconds, carried)) {
                disturbed.add(remove(spec.ordinal()));
                known = null;
            }
            if (known == null) {
                known = add(spec);
                if (areAll) {
                    disturbed.add(spec.box());
                }
            }
            known.cover(regions, areAll, this::makeRoom);
        }
        if (areAll) {
            bytesAfterDropping =
                    byOrdinal.values().stream().mapToLong(Obstacle::bytes).sum();
            memory.set(bytesAfterDropping);
        }
        return disturbed;
    }

    /** Returns false if it must be replaced. */
    private boolean follow(Obstacle known, ObstacleSpec spec, double now, double seconds, Regions carried) {
        if (known.standsAs(spec)) {
            return !known.mover.isMoving() || !carried.touch(spec.box());
        }
        if (carried.touch(spec.box())
                || !known.glideTo(spec, spec.isDriven() ? seconds : known.noteWrite(now, seconds))) {
            return false;
        }
        moving.add(known);
        return true;
    }

    private Obstacle add(ObstacleSpec spec) {
        Obstacle obstacle = new Obstacle(space, spec);
        byOrdinal.put(spec.ordinal(), obstacle);
        withMeshes += obstacle.hasMeshes() ? 1 : 0;
        makeRoom(obstacle.bytes());
        return obstacle;
    }

    private void makeRoom(long bytes) {
        checkTime.run();
        pairs.check(space);
        memory.grow(bytes, "The geometry near the bodies");
    }

    private double[] remove(long ordinal) {
        Obstacle obstacle = byOrdinal.remove(ordinal);
        moving.remove(obstacle);
        withMeshes -= obstacle.hasMeshes() ? 1 : 0;
        obstacle.remove();
        return obstacle.box();
    }

    void advance(double seconds) {
        moving.forEach(obstacle -> obstacle.mover.advance(seconds));
        moving.removeIf(obstacle -> !obstacle.mover.isMoving());
    }

    void close() {
        memory.release();
    }
}
