package dev.diorama.view;

import dev.diorama.geometry.Planes;
import java.util.function.Consumer;

/** Culls a view's scene once more, against the frustum's planes as {@code change} leaves them. */
interface Search {
    DrawItems within(Consumer<Planes> change);
}
