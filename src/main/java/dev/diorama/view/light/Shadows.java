package dev.diorama.view.light;

import dev.diorama.geometry.intersect.Planes;
import dev.diorama.geometry.mesh.Primitive;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.Part;
import dev.diorama.view.camera.Frustum;
import dev.diorama.view.cull.ItemBudget;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.Search;
import dev.diorama.view.list.Shadow;
import dev.diorama.view.list.ViewLight;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Chooses the lights that cast shadows in a view, and finds what shades it from outside. */
public final class Shadows {
    private final DrawList list;
    private final SortedMap<Integer, List<Matrix4dc>> maps = new TreeMap<>();
    private final DrawItems casters = new DrawItems();

    /** The identities of the items in view, and of the casters so far. */
    private final LongSet listed = new LongOpenHashSet();

    private Shadows(DrawList list) {
        this.list = list;
        for (int item = 0; item < list.items().size(); item++) {
            listed.add(list.items().identity(item));
        }
    }

    /**
     * Null if the picture has no shadows.
     *
     * @param mostItems what the items and the casters may number together
     */
    public static @Nullable Shadow of(DrawList list, int mostItems, Search search) {
        return list.display().shadows() && list.items().size() > 0
                ? new Shadows(list).fit(mostItems - list.items().size(), search)
                : null;
    }

    private @Nullable Shadow fit(int mostCasters, Search anywhere) {
        Search search = mostCasters > 0 ? anywhere : change -> new DrawItems();
        addLamps(search);
        int main = list.lighting().main();
        Cascades cascades = main < 0
                ? null
                : new Cascades(list, list.lighting().lights().get(main).direction());
        if (cascades != null) {
            addCasters(cascades.casters(search));
        }
        ItemBudget.apply(casters, list.camera(), mostCasters);
        if (cascades != null) {
            maps.put(main, cascades.projections(casters));
        }
        maps.values().removeIf(List::isEmpty);
        return maps.isEmpty() ? null : new Shadow(maps, casters);
    }

    /** Those that are strongest at the camera's target come first. */
    private void addLamps(Search search) {
        List<ViewLight> lights = list.lighting().lights();
        Planes frustum = new Planes();
        Frustum.planesOf(list.camera(), frustum);
        List<Integer> ranked = IntStream.range(0, lights.size())
                .filter(i -> lights.get(i).light().type() != Light.Type.DIRECTIONAL
                        && lights.get(i).reachesInto(frustum))
                .boxed()
                .sorted(Comparator.comparingDouble(
                        i -> -lights.get(i).strengthAt(list.camera().target())))
                .toList();
        int room = Shadow.MOST_LAMP_MAPS;
        for (int i = 0; i < ranked.size() && room > 0; i++) {
            ViewLight lamp = lights.get(ranked.get(i));
            List<Matrix4dc> own = LampMaps.of(lamp, list.camera());
            if (own.size() <= room && own.stream().allMatch(Matrix4dc::isFinite)) {
                room -= own.size();
                maps.put(ranked.get(i), own);
                addCasters(LampMaps.casters(lamp, list, search));
            }
        }
    }

    private void addCasters(DrawItems found) {
        for (int item = 0; item < found.size(); item++) {
            Part part = found.part(item);
            if (isLit(part) && !part.material().isTransmissive() && listed.add(found.identity(item))) {
                casters.addCopy(found, item);
            }
        }
    }

    static boolean isLit(Part part) {
        return part.geometry().mesh().primitive() == Primitive.TRIANGLES
                && !part.material().unlit()
                && !part.material().wireframe();
    }
}
