package dev.diorama.thumbnail;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Refusal;
import dev.diorama.material.Color;
import dev.diorama.scene.component.Background;
import java.util.Locale;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * What a caller may choose about a thumbnail.
 *
 * @param up the direction in the file that is to point up; null for the axis that the file says is up, or else Y
 * @param shadow whether the model stands on a soft shadow
 */
public record ThumbnailOptions(
        int width,
        int height,
        Color background,
        Viewpoint view,
        @Nullable Vec3 up,
        boolean shadow) {
    public static final ThumbnailOptions DEFAULT =
            new ThumbnailOptions(512, 512, Background.DEFAULT.color(), Viewpoint.AUTO, null, false);

    /** The direction that a name such as {@code z} or {@code -y} stands for. */
    public static Vec3 axis(String name) {
        String plain = name.strip().toLowerCase(Locale.ROOT);
        if (!plain.matches("[+-]?[xyz]")) {
            throw Refusal.invalid(Refusal.quote(name) + " is not an axis; up is x, y, z, -x, -y or -z.");
        }
        int component = plain.charAt(plain.length() - 1) - 'x';
        return Vec3.of(new Vector3d().setComponent(component, plain.startsWith("-") ? -1 : 1));
    }
}
