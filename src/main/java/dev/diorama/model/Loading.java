package dev.diorama.model;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.material.image.Image;
import dev.diorama.material.image.Images;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the reading of one file has used of the limits so far, and what it has to warn of. */
public final class Loading {
    private static final int MOST_WARNINGS = 50;
    /** Small pieces go into lists, which keep spare room. */
    private static final long SMALL_PIECE = 256;

    private final Limits limits;
    private final Edition edition;
    private final ImageProofs proofs;

    /** By their text, the warnings as they are given. */
    private final Map<String, String> warnings = new LinkedHashMap<>();

    private final IdentityHashMap<byte[], Optional<Image>> images = new IdentityHashMap<>();
    private boolean moreWarnings;
    private long decodedBytes;

    /** Names the model that is being read as a part of another. */
    private @Nullable String part;

    Loading(Limits limits, Edition edition, ImageProofs proofs) {
        this.edition = edition;
        this.proofs = proofs;
        this.limits = limits;
    }

    /** For a file that is read as a stream, and has no images. */
    public static Loading ofStream(Limits limits) {
        return new Loading(limits, Edition.NEWEST, new ImageProofs());
    }

    public Limits limits() {
        return limits;
    }

    public Edition edition() {
        return edition;
    }

    /** Counts decoded bytes that the model does not keep. */
    public void count(long bytes) {
        decodedBytes += bytes;
        limits.checkDecodedBytes(decodedBytes);
    }

    /** Counts decoded bytes that are about to be allocated, and reserves them. */
    public void reserve(long bytes) {
        count(bytes);
        Memory.reserve(bytes < SMALL_PIECE ? bytes + bytes / 2 : bytes, "Reading the model");
    }

    /** The image in a file, read once; null, with a warning, if it is missing or of a kind that cannot be read. */
    public @Nullable Image image(String name, byte @Nullable [] file) {
        String subject = "The image " + Refusal.quote(name);
        if (file == null || !Images.recognises(file)) {
            warn(subject + (file == null ? " is not part of the upload" : " is not a " + Images.FORMATS)
                    + ", and is left out.");
            return null;
        }
        return images.computeIfAbsent(file, unseen -> read(unseen, subject)).orElse(null);
    }

    private Optional<Image> read(byte[] file, String subject) {
        boolean partlyRead = Images.isPartlyRead(file);
        if (!partlyRead && edition != Edition.FIRST) {
            Images.Unproven unproven = open(file, subject);
            proofs.start(unproven, subject);
            return Optional.of(unproven.image);
        }
        // The first edition passed over images that are now read, and none of them may keep a stored scene shut.
        try {
            Images.Unproven unproven = open(file, subject);
            ImageProofs.prove(unproven, subject);
            return Optional.of(unproven.image);
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.INVALID && !(partlyRead && edition == Edition.FIRST)) {
                throw refusal;
            }
            warn(refusal.detail() + " It is left out.");
            return Optional.empty();
        }
    }

    private Images.Unproven open(byte[] file, String subject) {
        try {
            Images.Unproven unproven = Images.open(file, limits);
            count(4L * unproven.image.width() * unproven.image.height());
            return unproven;
        } catch (Refusal refusal) {
            throw refusal.about(subject);
        }
    }

    /** Reads a model that the file names. Its warnings and refusals start with its path. */
    <T> T inPart(String path, Supplier<T> reading) {
        String subject = "In " + Refusal.quote(path);
        part = subject;
        try {
            return reading.get();
        } catch (Refusal refusal) {
            throw refusal.about(subject);
        } finally {
            part = null;
        }
    }

    public boolean isInPart() {
        return part != null;
    }

    /** A repeated warning is given once. */
    public void warn(String warning) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.putIfAbsent(warning, part == null ? warning : part + ": " + warning);
        } else if (!warnings.containsKey(warning)) {
            moreWarnings = true;
        }
    }

    public List<String> warnings() {
        List<String> all = new ArrayList<>(warnings.values());
        if (moreWarnings) {
            all.add("Further warnings are left out.");
        }
        return List.copyOf(all);
    }
}
