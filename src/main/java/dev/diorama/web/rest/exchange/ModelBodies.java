package dev.diorama.web.rest.exchange;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.guard.Memory;
import dev.diorama.model.ChosenEntry;
import dev.diorama.model.tiles.TiledModels;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ImportProgress;
import dev.diorama.model.tiles.pack.ScratchFile;
import dev.diorama.service.runtime.SpooledBody;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes in an uploaded file: onto the disk if it is to be tiled, and otherwise into memory. */
@Component
public final class ModelBodies {
    private static final int PIECE = 1 << 16;

    /** Takes a file that is to be tiled, with its hash. The file is closed afterwards. */
    @FunctionalInterface
    public interface TiledTaker<T> {
        T take(ScratchFile file, String hash);
    }

    private final RequestBodies bodies;
    private final ImportLimits limits;

    ModelBodies(RequestBodies bodies, ImportLimits limits) {
        this.bodies = bodies;
        this.limits = limits;
    }

    /** {@code entry} chooses a file in a zip, which is then an ordinary model. */
    public <T> T read(
            Exchange exchange,
            @Nullable String entry,
            ImportProgress progress,
            Function<byte[], T> whole,
            TiledTaker<T> tiled)
            throws IOException {
        return read(exchange, entry, limits::checkUpload, progress, whole, tiled);
    }

    /** As {@link #read}, within the limit of any other upload. */
    public <T> T readSmall(Exchange exchange, @Nullable String entry, Function<byte[], T> whole, TiledTaker<T> tiled)
            throws IOException {
        return read(exchange, entry, limits.ofFiles()::checkUploadBytes, ImportProgress.IGNORED, whole, tiled);
    }

    private <T> T read(
            Exchange exchange,
            @Nullable String entry,
            LongConsumer limit,
            ImportProgress progress,
            Function<byte[], T> whole,
            TiledTaker<T> tiled)
            throws IOException {
        if (entry != null) {
            return whole.apply(ChosenEntry.record(bodies.file(exchange), entry));
        }
        RequestBodies.Upload upload = bodies.upload(exchange);
        byte[] bytes;
        try (InputStream in = upload.content()) {
            if (upload.length() > limits.ofFiles().uploadBytes()) {
                // Before the first read, which tells a client that is waiting to send it all.
                limit.accept(upload.length());
            }
            byte[] start = in.readNBytes(TiledModels.TELLING_BYTES);
            if (!TiledModels.mayRecognise(start)) {
                bytes = RequestBodies.read(in, start, upload.length(), limits.ofFiles()::checkUploadBytes);
            } else {
                try (ScratchFile file = ScratchFile.create()) {
                    String hash = spool(start, upload, limit, file, progress);
                    if (TiledModels.recognises(file)) {
                        return tiled.take(file, hash);
                    }
                    bytes = inMemory(file);
                }
            }
        }
        return whole.apply(bytes);
    }

    /** Returns the hash. */
    private static String spool(
            byte[] start, RequestBodies.Upload upload, LongConsumer limit, ScratchFile file, ImportProgress progress)
            throws IOException {
        InputStream in = upload.content();
        long length = upload.length();
        Memory.reserve(2 * PIECE, "Taking in the body");
        MessageDigest digest = ContentHash.sha256();
        byte[] piece = Arrays.copyOf(start, Math.max(PIECE, start.length));
        for (int count = start.length; count > 0; count = in.readNBytes(piece, 0, piece.length)) {
            limit.accept(Math.max(length, file.size() + count));
            digest.update(piece, 0, count);
            file.append(ByteBuffer.wrap(piece, 0, count));
            progress.report(ImportProgress.Stage.RECEIVING, length > 0 ? (double) file.size() / length : 0);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private byte[] inMemory(ScratchFile file) {
        limits.ofFiles().checkUploadBytes(file.size());
        SpooledBody.requireCapacity(file.size());
        Memory.reserve(file.size(), "Taking in the body");
        return file.slice(0, (int) file.size()).array();
    }
}
