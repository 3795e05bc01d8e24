package dev.diorama.model;

import org.jspecify.annotations.Nullable;

/** Reads one format of model file. A class in this package or below that implements this is registered by that. */
public interface ModelReader {
    /** Why a reader takes a file for its own, from the surest reason to the least sure. */
    enum Claim {
        SIGNATURE,
        EXACT_LENGTH,
        HEADER,
        MARKER,
        FIRST_WORD,
        KEYWORDS,
        GUESS
    }

    ModelFormat format();

    /** Null if the file is not of this format. {@code text} is its start, as UTF-8 with no byte order mark. */
    @Nullable
    Claim claim(byte[] file, byte[] text);

    /** A format that names other models has those read by {@link Models#readPart}. */
    Model read(byte[] file, SideFiles files, Loading loading);

    /** For a format whose files are zips, or that makes one model of all that a zip holds. Null if this one is not of it. */
    default @Nullable Model readZip(Zip zip, Loading loading) {
        return null;
    }
}
