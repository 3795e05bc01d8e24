package dev.diorama.model.tiles.scan;

import com.github.mreutegg.laszip4j.laszip.ByteStreamIn;
import dev.diorama.model.tiles.pack.ScratchFile;

/** A file as laszip4j reads it. Past its end it gives zeros, since the library would print an exception and go on. */
final class LazStream extends ByteStreamIn {
    boolean ranOut;

    private final FileCursor cursor;
    private final long length;

    LazStream(ScratchFile file, long start) {
        cursor = new FileCursor(file, start);
        length = file.size();
    }

    @Override
    public byte getByte() {
        int next = cursor.nextByte();
        ranOut |= next < 0;
        return (byte) Math.max(next, 0);
    }

    @Override
    public void getBytes(byte[] bytes, int count) {
        for (int i = 0; i < count; i++) {
            bytes[i] = getByte();
        }
    }

    @Override
    public char get16bitsLE() {
        return (char) ((getByte() & 0xFF) | getByte() << Byte.SIZE);
    }

    @Override
    public int get32bitsLE() {
        return get16bitsLE() | get16bitsLE() << Character.SIZE;
    }

    @Override
    public long get64bitsLE() {
        return Integer.toUnsignedLong(get32bitsLE()) | (long) get32bitsLE() << Integer.SIZE;
    }

    @Override
    public char get16bitsBE() {
        return Character.reverseBytes(get16bitsLE());
    }

    @Override
    public int get32bitsBE() {
        return Integer.reverseBytes(get32bitsLE());
    }

    @Override
    public long get64bitsBE() {
        return Long.reverseBytes(get64bitsLE());
    }

    @Override
    public boolean isSeekable() {
        return true;
    }

    @Override
    public long tell() {
        return cursor.position();
    }

    @Override
    public boolean seek(long position) {
        boolean isInside = position >= 0 && position <= length;
        if (isInside) {
            cursor.seek(position);
        }
        return isInside;
    }

    @Override
    public boolean seekEnd(long distance) {
        return seek(length - distance);
    }

    @Override
    public void close() {}
}
