package dev.diorama.model.tiles.pack;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.util.Locale;

/**
 * The ceilings on an import.
 *
 * @param streamedBytes of an upload that is tiled, and of what it unpacks to
 * @param setting the one that gives {@code streamedBytes}
 */
public record ImportLimits(Limits ofFiles, long streamedBytes, String setting) {
    public static final ImportLimits DEFAULT = new ImportLimits(Limits.DEFAULT, 64L << 30);

    public ImportLimits(Limits ofFiles, long streamedBytes) {
        this(ofFiles, streamedBytes, "streamed-size");
    }

    public void checkUpload(long bytes) {
        check((double) bytes, "The upload is over");
    }

    public void checkUnpacked(double bytes) {
        check(bytes, "The file would unpack to more than");
    }

    private void check(double bytes, String complaint) {
        if (bytes > streamedBytes) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "%s the limit of %,d bytes. The setting is diorama.limits.%s.",
                    complaint,
                    streamedBytes,
                    setting));
        }
    }
}
