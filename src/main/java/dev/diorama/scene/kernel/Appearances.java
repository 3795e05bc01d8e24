package dev.diorama.scene.kernel;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.RetainedSize;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.Cell;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Lod;
import dev.diorama.scene.component.Part;
import dev.diorama.scene.component.Role;
import dev.diorama.scene.component.Spatial;
import dev.diorama.scene.component.Switch;
import dev.diorama.scene.content.ContentIndex;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The distinct appearances in a scene, numbered and counted. An appearance is what a node draws together with what it hands down,
 * so culling deals in one small number for each node and never resolves a material.
 */
@SuppressWarnings("EnumOrdinal") // The ordinals index arrays that are never stored.
public final class Appearances {
    /** Draws nothing and hands down nothing. It is never freed. */
    public static final int EMPTY = 0;

    /** The state that flows down the tree, as it stands after a node has added its own. */
    record Inherited(
            MaterialOverride material,
            boolean hidden,
            Role role,
            boolean neverCulled,
            Volume.Kind volume,
            boolean withinBillboard,
            boolean withinLod,
            boolean withinCell,
            @Nullable Switch switcher) {
        static final Inherited NONE = new Inherited(
                MaterialOverride.NONE, false, Role.SOLID, false, Volume.Kind.BOX, false, false, false, null);

        /** What a child makes of this. A switch reaches only one level down. */
        Inherited below(Components own, boolean switchedOff) {
            return new Inherited(
                    own.material() == null ? material : own.material().over(material),
                    hidden || switchedOff || !own.visible(),
                    role.below(own),
                    neverCulled || own.has(Spatial.NEVER_CULLED),
                    requireNonNullElse(own.get(Spatial.VOLUME), volume),
                    withinBillboard || own.get(Billboard.TYPE) != null,
                    withinLod || own.get(Lod.TYPE) != null,
                    withinCell || own.get(Cell.TYPE) != null,
                    own.get(Switch.TYPE));
        }
    }

    /**
     * Every part has a box: empty meshes are left out.
     *
     * @param ownParts how many of the parts have the role. Those after them are a camera's frustum, which is a helper
     */
    public record Appearance(List<Part> parts, int ownParts, Role role, Inherited inherited) {}

    private static final int BYTES_PER_LOOK = 152;

    /** Its box, and its mesh's entry in the {@link ContentIndex}. */
    private static final int BYTES_PER_PART = 112;

    /** The most that a compact appearance's radius is, in its least half size. A cube has 1.7, and a car about 4. */
    private static final double MOST_SLENDER = 6;

    private static final double[] NO_BOXES = {};
    private static final Appearance NOTHING = new Appearance(List.of(), 0, Role.SOLID, Inherited.NONE);

    /** Around all of each appearance's parts, as centre and half sizes. */
    public double[] centeredBoxes = new double[0];

    /** Of the spheres about the origin that hold those boxes. */
    double[] radii = new double[0];

    private final List<Appearance> appearances = new ArrayList<>();
    private final List<double[]> partBoxes = new ArrayList<>();
    private final IntArrayList users = new IntArrayList();
    private final IntArrayList freeNumbers = new IntArrayList();
    private final Object2IntOpenHashMap<Appearance> numbers = new Object2IntOpenHashMap<>();
    public final ContentIndex content = new ContentIndex();

    /** By role, the parts of all nodes that are not hidden. */
    private final int[] shownParts = new int[Role.values().length];

    /** By role, how many appearances have parts. */
    private final int[] withParts = new int[Role.values().length];

    private final RetainedSize size;

    public Appearances(RetainedSize size) {
        this.size = size;
        numbers.defaultReturnValue(-1);
        acquire(NOTHING);
    }

    public Appearance get(int number) {
        return appearances.get(number);
    }

    public Role handedDownRole(int number) {
        return appearances.get(number).inherited().role();
    }

    /** The parts in a role, of all nodes that are not hidden. */
    public int shownParts(Role role) {
        return shownParts[role.ordinal()];
    }

    public boolean hasGeometry(Role role) {
        return withParts[role.ordinal()] > 0;
    }

    /** One centred box for each part. */
    public double[] partBoxes(int number) {
        return partBoxes.get(number);
    }

    /** Whether the box around an appearance's parts, of which there must be some, is centred on the origin. */
    boolean isCentered(int number) {
        int at = number * Boxes.STRIDE;
        return centeredBoxes[at] == 0 && centeredBoxes[at + 1] == 0 && centeredBoxes[at + 2] == 0;
    }

    /** Geometry that is not shown is never compact: it has no exact bounds, so its box stands in for them. */
    boolean isCompact(int number) {
        int at = number * Boxes.STRIDE;
        double least = Math.min(centeredBoxes[at + 3], Math.min(centeredBoxes[at + 4], centeredBoxes[at + 5]));
        return radii[number] <= MOST_SLENDER * least
                && Role.SHOWN.contains(get(number).role());
    }

    int acquire(Appearance appearance) {
        int number = numbers.getInt(appearance);
        if (number < 0) {
            number = define(appearance);
        }
        retain(number);
        return number;
    }

    void retain(int number) {
        users.set(number, users.getInt(number) + 1);
        countShown(appearances.get(number), 1);
    }

    void release(int number) {
        if (number == EMPTY) {
            return;
        }
        users.set(number, users.getInt(number) - 1);
        countShown(appearances.get(number), -1);
        if (users.getInt(number) == 0) {
            Appearance unused = appearances.set(number, NOTHING);
            numbers.removeInt(unused);
            countRoles(unused, -1);
            size.release(unused);
            size.add(-ownBytes(unused));
            partBoxes.set(number, NO_BOXES);
            unused.parts().forEach(content::remove);
            freeNumbers.add(number);
        }
    }

    private static long ownBytes(Appearance appearance) {
        return BYTES_PER_LOOK + (long) appearance.parts().size() * BYTES_PER_PART;
    }

    private void countShown(Appearance appearance, int more) {
        if (!appearance.inherited().hidden()) {
            shownParts[appearance.role().ordinal()] += more * appearance.ownParts();
            shownParts[Role.HELPER.ordinal()] += more * (appearance.parts().size() - appearance.ownParts());
        }
    }

    private void countRoles(Appearance appearance, int more) {
        withParts[appearance.role().ordinal()] += appearance.ownParts() > 0 ? more : 0;
        withParts[Role.HELPER.ordinal()] += appearance.parts().size() > appearance.ownParts() ? more : 0;
    }

    private int define(Appearance appearance) {
        if (freeNumbers.isEmpty()) {
            freeNumbers.add(appearances.size());
            appearances.add(NOTHING);
            partBoxes.add(NO_BOXES);
            users.add(0);
        }
        int number = freeNumbers.popInt();
        if (centeredBoxes.length <= number * Boxes.STRIDE) {
            centeredBoxes = Arrays.copyOf(centeredBoxes, (number + 1) * 2 * Boxes.STRIDE);
            radii = Arrays.copyOf(radii, (number + 1) * 2);
        }
        double[] boxes = new double[appearance.parts().size() * Boxes.STRIDE];
        Aabb all = null;
        for (int part = 0; part < appearance.parts().size(); part++) {
            Aabb box = requireNonNull(appearance.parts().get(part).geometry().reach(null));
            Boxes.storeCentered(box, boxes, part * Boxes.STRIDE);
            all = all == null ? box : all.union(box);
        }
        if (all != null) {
            Boxes.storeCentered(all, centeredBoxes, number * Boxes.STRIDE);
            radii[number] = all.center()
                    .toJoml()
                    .absolute()
                    .add(all.halfSize().toJoml())
                    .length();
        }
        appearance.parts().forEach(content::add);
        appearances.set(number, appearance);
        partBoxes.set(number, boxes);
        numbers.put(appearance, number);
        countRoles(appearance, 1);
        size.retain(appearance);
        size.add(ownBytes(appearance));
        return number;
    }
}
