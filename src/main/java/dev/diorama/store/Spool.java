package dev.diorama.store;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pieces of a snapshot. All but the first few wait in a temporary file, so that one of any size can be taken. */
public final class Spool extends AbstractList<byte[]> implements AutoCloseable {
    private static final int PIECES_IN_MEMORY = 8;

    private final List<byte[]> first = new ArrayList<>();
    /** Where each piece in the file starts, and where the last one ends. */
    private final LongArrayList offsets = LongArrayList.of(0);

    private @Nullable FileChannel file;

    @Override
    public boolean add(byte[] piece) {
        if (first.size() < PIECES_IN_MEMORY) {
            return first.add(piece);
        }
        try {
            ByteBuffer rest = ByteBuffer.wrap(piece);
            while (rest.hasRemaining()) {
                file().write(rest);
            }
            return offsets.add(file().position());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public byte[] get(int index) {
        if (index < PIECES_IN_MEMORY) {
            return first.get(index);
        }
        long start = offsets.getLong(index - PIECES_IN_MEMORY);
        ByteBuffer piece = ByteBuffer.allocate((int) (offsets.getLong(index - PIECES_IN_MEMORY + 1) - start));
        try {
            while (piece.hasRemaining()) {
                if (file().read(piece, start + piece.position()) < 0) {
                    throw new EOFException("The temporary file of a snapshot was cut short");
                }
            }
            return piece.array();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int size() {
        return first.size() + offsets.size() - 1;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile("diorama-snapshot", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }
}
