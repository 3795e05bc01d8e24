package dev.diorama.model.tiles.cloud;

import dev.diorama.material.ColorBy;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * What all tiles of a cloud have in common.
 *
 * @param has what the cloud can be coloured by
 * @param isWide see {@link Attributes}
 */
record CloudTraits(PointSource.Grid grid, Set<ColorBy> has, boolean isWide, Range intensity, Range y, Range z) {
    /** The values at the two ends of a colour scale. */
    record Range(double low, double high) {
        /** From 0 to 255. */
        int level(double value) {
            return high > low ? (int) Math.round(255 * Math.max(0, Math.min(1, (value - low) / (high - low)))) : 128;
        }
    }

    static CloudTraits from(byte[] stored) {
        return JsonMapper.shared().readValue(stored, CloudTraits.class);
    }

    byte[] toStored() {
        return JsonMapper.shared().writeValueAsBytes(this);
    }

    /** What was asked for if the cloud has it, and otherwise the first that it has. */
    ColorBy choose(@Nullable ColorBy wanted) {
        return wanted != null && has.contains(wanted) ? wanted : Collections.min(has);
    }
}
