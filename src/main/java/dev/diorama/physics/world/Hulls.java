package dev.diorama.physics.world;

import com.jme3.bullet.collision.shapes.CollisionShape;
import dev.diorama.physics.form.Frame;
import dev.diorama.physics.form.Piece;
import java.util.List;

/**
 * Convex pieces as Bullet has them.
 *
 * @param crowding how many of the pieces hold the centre of one, on average
 */
record Hulls(CollisionShape shape, int count, double crowding) {
    static Hulls of(List<Piece> pieces, Frame center) {
        long holding = 0;
        for (Piece piece : pieces) {
            double radius = piece.outerRadius();
            holding += pieces.stream()
                    .filter(other ->
                            other.frame().position().distance(piece.frame().position()) <= radius)
                    .count();
        }
        return new Hulls(BulletShapes.of(pieces, center), pieces.size(), (double) holding / pieces.size());
    }

    static Hulls single(CollisionShape shape) {
        return new Hulls(shape, 1, 1);
    }
}
