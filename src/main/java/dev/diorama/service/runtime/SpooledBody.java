package dev.diorama.service.runtime;

import dev.diorama.guard.Account;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A body or a stream's message while it comes in. It takes room only for the bytes that have come, and in the heap only for
 * the first few, so a sender that stalls costs others nothing. Its file has no name, and so goes with a killed process.
 */
public final class SpooledBody implements AutoCloseable {
    private static final int MOST_IN_MEMORY = 4 << 20;
    private static final int PIECE = 1 << 16;
    private static final long LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    /** The store may share the volume. Of a small one, an eighth is left. */
    private static final long DISK_LEFT_FREE = 256L << 20;

    private static final String WORK = "Taking in the body";

    private final Account memory = Account.held();
    private final List<byte[]> pieces = new ArrayList<>();
    private @Nullable FileChannel file;
    private @Nullable FileStore volume;
    private long size;
    private boolean closed;

    public SpooledBody() {
        Memory.current().hold(memory);
    }

    /** Refuses a length that {@link #toArray} could never give. */
    public static void requireCapacity(long length) {
        if (length > LARGEST_ARRAY) {
            throw Refusal.tooLarge("No body can be over 2 GiB.");
        }
        Memory.requireCapacity(length, WORK);
    }

    public synchronized long size() {
        return size;
    }

    /** Takes the piece over. */
    public synchronized void append(byte[] piece) {
        if (closed) {
            throw Refusal.unavailable("The connection was closed in the middle of a body.");
        }
        if (file == null && size + piece.length <= MOST_IN_MEMORY) {
            memory.growForRequest(HeapSizes.ofArray(piece.length + Long.BYTES), WORK);
            pieces.add(piece);
        } else {
            spill(piece);
        }
        size += piece.length;
    }

    /** Reads a stream to its end. {@code check} is told the size so far before each piece is kept. */
    public void appendAll(InputStream in, LongConsumer check) throws IOException {
        for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
            check.accept(size() + piece.length);
            append(piece);
        }
    }

    /** The whole body, which is charged to the thread's reservation. */
    public synchronized byte[] toArray() {
        requireCapacity(size);
        Memory.reserve(HeapSizes.ofArray(size), WORK);
        if (pieces.size() == 1) {
            return pieces.get(0);
        }
        byte[] whole = new byte[(int) size];
        try (InputStream in = read()) {
            in.readNBytes(whole, 0, whole.length);
        } catch (IOException e) {
            throw failure(e);
        }
        return whole;
    }

    /** Reads the body from its start. */
    public synchronized InputStream read() {
        FileChannel channel = file;
        if (channel == null) {
            return new SequenceInputStream(Collections.enumeration(
                    pieces.stream().map(ByteArrayInputStream::new).toList()));
        }
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                // The channel keeps a native buffer of the largest size that a thread has asked for.
                int count = channel.read(ByteBuffer.wrap(into, offset, Math.min(length, PIECE)), position);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    private void spill(byte[] piece) {
        try {
            if (file == null || volume == null) {
                Path path = Files.createTempFile("diorama-body", null);
                volume = Files.getFileStore(path.getParent());
                file = FileChannel.open(
                        path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            }
            if (volume.getUsableSpace() < Math.min(DISK_LEFT_FREE, volume.getTotalSpace() / 8)) {
                throw new IOException("it is nearly full");
            }
            pieces.add(piece);
            for (byte[] waiting : pieces) {
                for (ByteBuffer rest = ByteBuffer.wrap(waiting); rest.hasRemaining(); ) {
                    file.write(rest);
                }
            }
            pieces.clear();
            memory.set(0);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static Refusal failure(IOException cause) {
        return Refusal.unavailable("The body cannot be kept in the folder for temporary files: " + cause.getMessage()
                + ". Free some room there, or choose another with -Djava.io.tmpdir.");
    }

    /** Any thread may close it, more than once. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        pieces.clear();
        memory.set(0);
        memory.release();
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
