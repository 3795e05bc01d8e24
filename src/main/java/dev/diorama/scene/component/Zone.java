package dev.diorama.scene.component;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import java.util.List;

/**
 * A box or a sphere around a node's origin, whose comings and goings are reported.
 *
 * @param tags a node with any of them counts; if there are none, every node with geometry does
 */
public record Zone(Shape shape, List<String> tags) {
    public static final ComponentType<Zone> TYPE = ComponentType.of("zone", ComponentType.Trait.INDEXED);

    public Zone {
        tags = List.copyOf(tags);
    }

    public boolean isRound() {
        return shape.kind() == ShapeKind.SPHERE;
    }

    public Vec3 halfSize() {
        Vec3 scale = shape.geometry(UpAxis.Y).scale();
        // A sphere's mesh is stretched sideways by its radius, and a box's by its sides.
        return isRound()
                ? new Vec3(scale.x(), scale.x(), scale.x())
                : Vec3.of(scale.toJoml().div(2));
    }
}
