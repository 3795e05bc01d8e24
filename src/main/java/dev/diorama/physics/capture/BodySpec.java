package dev.diorama.physics.capture;

import dev.diorama.guard.Refusal;
import dev.diorama.physics.form.Blueprint;
import dev.diorama.physics.form.Frame;
import dev.diorama.physics.form.Member;
import java.util.List;
import org.joml.Matrix4dc;

/**
 * A body as the scene has it.
 *
 * @param frame the matrix of the space that its pose is in: in the space of its owner, or else in the world
 * @param owner the ordinal of the nearest body above it, or {@link #NONE}
 * @param hangsOn for a body with a joint, the {@linkplain ObstacleSpec#link link} that it does not collide with
 * @param pinned the nodes below it that are pinned to the world, and so are no part of it
 */
public record BodySpec(
        String id,
        long ordinal,
        BodyState state,
        Matrix4dc world,
        Matrix4dc frame,
        long owner,
        long hangsOn,
        List<Member> members,
        List<String> pinned) {
    public static final long NONE = -1;

    /** {@code rigid} is that of the world matrix. */
    public Blueprint blueprint(Frame rigid) {
        return new Blueprint(
                members, rigid.stretchOf(world), state.bodyOrDefault().collider());
    }

    public Refusal about(Refusal refusal) {
        return refusal.about("Node " + Refusal.quote(id));
    }
}
