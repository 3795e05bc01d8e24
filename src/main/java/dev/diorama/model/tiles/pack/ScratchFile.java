package dev.diorama.model.tiles.pack;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.diorama.guard.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A temporary file of any size. It has no name, and so goes with a killed process. One thread at a time may write. */
public final class ScratchFile implements Pack, AutoCloseable {
    /** A channel keeps a native buffer of the largest size that a thread has asked for. */
    private static final int PIECE = 1 << 16;

    /** The store may share the volume. Of a small one, an eighth is left. */
    private static final long DISK_LEFT_FREE = 256L << 20;

    private static final long BETWEEN_DISK_CHECKS = 1 << 20;

    private final FileChannel channel;
    private final FileStore volume;
    private long size;
    private long checkedUpTo;

    private ScratchFile(FileStore volume, FileChannel channel) throws IOException {
        this.volume = volume;
        this.channel = channel;
        this.size = channel.size();
    }

    public static ScratchFile create() {
        try {
            Path path = Files.createTempFile("diorama-import", null);
            return new ScratchFile(
                    Files.getFileStore(path.getParent()),
                    FileChannel.open(
                            path,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A file of the user's in place of a temporary one. It can only be read. */
    public static ScratchFile reading(Path path) throws IOException {
        return new ScratchFile(Files.getFileStore(path), FileChannel.open(path));
    }

    public long size() {
        return size;
    }

    /** Closing it leaves the file open. */
    public SeekableByteChannel view() {
        return new ChannelView(this);
    }

    /** Returns where the bytes start. */
    public long append(ByteBuffer bytes) {
        long start = size;
        write(start, bytes);
        return start;
    }

    public Blob appendBlob(byte[] bytes) {
        return new Blob(append(ByteBuffer.wrap(bytes)), bytes.length, Blob.checksumOf(bytes));
    }

    public void write(long start, ByteBuffer bytes) {
        long end = start + bytes.remaining();
        try {
            if (end > checkedUpTo) {
                if (volume.getUsableSpace() - bytes.remaining()
                        < Math.min(DISK_LEFT_FREE, volume.getTotalSpace() / 8)) {
                    throw new IOException("it is nearly full");
                }
                checkedUpTo = end + BETWEEN_DISK_CHECKS;
            }
            for (long at = start; at < end; ) {
                int count = channel.write(piece(bytes), at);
                bytes.position(bytes.position() + count);
                at += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
        size = Math.max(size, end);
    }

    @Override
    public void read(long start, ByteBuffer into) {
        try {
            for (long at = start; into.hasRemaining(); ) {
                int count = channel.read(piece(into), at);
                if (count < 0) {
                    throw new IOException("a file was cut short");
                }
                into.position(into.position() + count);
                at += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Up to {@code length} bytes from a place on, as little-endian. */
    public ByteBuffer slice(long start, int length) {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.max(0, Math.min(length, size - start)));
        read(start, bytes);
        return bytes.flip().order(LITTLE_ENDIAN);
    }

    private static ByteBuffer piece(ByteBuffer bytes) {
        return bytes.slice(bytes.position(), Math.min(bytes.remaining(), PIECE));
    }

    private static Refusal failure(IOException cause) {
        return Refusal.unavailable("The import cannot use the folder for temporary files: " + cause.getMessage()
                + ". Free some room there, or choose another with -Djava.io.tmpdir.");
    }

    /** It may be closed early, and again. */
    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
