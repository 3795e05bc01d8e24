package dev.diorama.scene.component;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.math.Vec3;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An opening between two {@link Cell}s.
 *
 * @param first a cell's id; null for the outside, and likewise {@code second}
 * @param points a convex polygon in the node's space
 */
public record Portal(@Nullable String first, @Nullable String second, List<Vec3> points, boolean open) {
    public static final ComponentType<Portal> TYPE = ComponentType.<Portal>of("portal")
            .indexedBy(portal -> portal.references().stream()
                    .map(ComponentType.Reference::id)
                    .toList())
            .referringTo(Portal::references);

    public static final int MOST_POINTS = 64;

    public Portal {
        points = List.copyOf(points);
    }

    /** Where it leads from one of its cells. */
    public @Nullable String beyond(String cell) {
        return cell.equals(first) ? second : first;
    }

    public List<@Nullable String> cells() {
        return Arrays.asList(first, second);
    }

    private List<ComponentType.Reference> references() {
        return IntStream.range(0, 2)
                .filter(side -> cells().get(side) != null)
                .mapToObj(side -> new ComponentType.Reference(
                        requireNonNull(cells().get(side)),
                        "/cells/" + side,
                        ComponentType.Rule.ANYWHERE,
                        "for the portal to lead to. Create its cells first."))
                .toList();
    }
}
