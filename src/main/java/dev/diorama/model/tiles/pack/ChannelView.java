package dev.diorama.model.tiles.pack;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads a {@link ScratchFile} as it is now, for a library that moves a channel's position and closes it. */
final class ChannelView implements SeekableByteChannel {
    private final ScratchFile file;
    private final long size;
    private long position;

    ChannelView(ScratchFile file) {
        this.file = file;
        this.size = file.size();
    }

    @Override
    public int read(ByteBuffer into) {
        if (position >= size) {
            return -1;
        }
        int count = (int) Math.min(into.remaining(), size - position);
        file.read(position, into.slice(into.position(), count));
        into.position(into.position() + count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long next) throws IOException {
        if (next < 0) {
            throw new IOException("A position is negative");
        }
        position = next;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer bytes) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void close() {}
}
