package dev.diorama.view.list;

import dev.diorama.geometry.intersect.Planes;
import java.util.function.Consumer;

/** Culls a view's scene once more, against the frustum's planes as {@code change} leaves them. */
public interface Search {
    DrawItems within(Consumer<Planes> change);
}
