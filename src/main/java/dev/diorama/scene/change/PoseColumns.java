package dev.diorama.scene.change;

import org.jspecify.annotations.Nullable;

/** Parts of the local poses of many nodes, three or four numbers for each id, or one for its joint. A part that is null stays as it was. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record PoseColumns(
        IdList ids,
        double @Nullable [] positions,
        double @Nullable [] rotations,
        double @Nullable [] scales,
        double @Nullable [] joints) {
    public static PoseColumns ofJoints(IdList ids, double[] values) {
        return new PoseColumns(ids, null, null, null, values);
    }
}
