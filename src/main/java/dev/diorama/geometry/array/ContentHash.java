package dev.diorama.geometry.array;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Names immutable content by its SHA-256, in hex. */
public final class ContentHash {
    private final MessageDigest digest = sha256();
    private final ByteBuffer pending = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);

    /** A CRC-32C, which finds damage in stored bytes and names nothing. */
    public static long checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return crc.getValue();
    }

    public static String of(byte[] bytes) {
        return HexFormat.of().formatHex(sha256().digest(bytes));
    }

    public ContentHash add(int value) {
        room().putInt(value);
        return this;
    }

    public ContentHash add(byte[] bytes) {
        digest.update(pending.flip());
        pending.clear();
        digest.update(bytes);
        return this;
    }

    public ContentHash add(int[] values) {
        add(values.length);
        for (int value : values) {
            room().putInt(value);
        }
        return this;
    }

    public ContentHash add(double[] values) {
        add(values.length);
        for (double value : values) {
            room().putDouble(value);
        }
        return this;
    }

    public ContentHash add(float @Nullable [] values) {
        if (values == null) {
            return add(-1);
        }
        add(values.length);
        for (float value : values) {
            room().putFloat(value);
        }
        return this;
    }

    public String finish() {
        digest.update(pending.flip());
        return HexFormat.of().formatHex(digest.digest());
    }

    private ByteBuffer room() {
        if (pending.remaining() < Double.BYTES) {
            digest.update(pending.flip());
            pending.clear();
        }
        return pending;
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}
