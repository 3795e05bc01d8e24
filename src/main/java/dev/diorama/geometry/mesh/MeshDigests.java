package dev.diorama.geometry.mesh;

import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.array.Span;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A digest for each block of a mesh's arrays, so that its next version hashes only the blocks that changed. */
final class MeshDigests {
    private static final int BLOCK = 8192;
    private static final int DIGEST_BYTES = 32;

    private final @Nullable Object[] arrays;
    private final byte[][] digests;

    /** The arrays hold doubles, floats or ints, in the same places as those of {@code earlier}. */
    MeshDigests(@Nullable MeshDigests earlier, @Nullable Object... arrays) {
        this.arrays = arrays;
        this.digests = new byte[arrays.length][];
        for (int i = 0; i < arrays.length; i++) {
            Object array = arrays[i];
            digests[i] = array == null
                    ? new byte[0]
                    : digest(
                            array,
                            earlier == null ? null : earlier.arrays[i],
                            earlier == null ? new byte[0] : earlier.digests[i]);
        }
    }

    ContentHash addTo(ContentHash hash) {
        for (int i = 0; i < arrays.length; i++) {
            Object array = arrays[i];
            hash.add(array == null ? -1 : Array.getLength(array)).add(digests[i]);
        }
        return hash;
    }

    private static byte[] digest(Object array, @Nullable Object old, byte[] oldDigests) {
        int length = Array.getLength(array);
        byte[] digests = new byte[(length + BLOCK - 1) / BLOCK * DIGEST_BYTES];
        ByteBuffer bytes =
                ByteBuffer.allocate(Math.min(length, BLOCK) * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        MessageDigest sha = ContentHash.sha256();
        for (int at = 0; at < digests.length; at += DIGEST_BYTES) {
            int from = at / DIGEST_BYTES * BLOCK;
            Span block = new Span(from, from + Math.min(BLOCK, length - from));
            boolean endsAlike = block.to() - from == BLOCK || (old != null && Array.getLength(old) == length);
            if (old != null && endsAlike && block.isAlikeIn(old, array)) {
                System.arraycopy(oldDigests, at, digests, at, DIGEST_BYTES);
            } else {
                sha.update(bytes.array(), 0, put(array, block, bytes));
                System.arraycopy(sha.digest(), 0, digests, at, DIGEST_BYTES);
            }
        }
        return digests;
    }

    /** Returns how many bytes the block takes. */
    private static int put(Object array, Span block, ByteBuffer bytes) {
        int count = block.to() - block.from();
        if (array instanceof double[] doubles) {
            return bytes.asDoubleBuffer().put(doubles, block.from(), count).position() * Double.BYTES;
        }
        return array instanceof float[] floats
                ? bytes.asFloatBuffer().put(floats, block.from(), count).position() * Float.BYTES
                : bytes.asIntBuffer().put((int[]) array, block.from(), count).position() * Integer.BYTES;
    }
}
