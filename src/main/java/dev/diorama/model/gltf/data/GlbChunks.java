package dev.diorama.model.gltf.data;

import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The two parts of a GLB. */
public record GlbChunks(ByteBuffer json, @Nullable ByteBuffer binary) {
    static final int MAGIC = 0x46546C67;
    static final int JSON_CHUNK = 0x4E4F534A;
    static final int BINARY_CHUNK = 0x004E4942;

    private static final int HEADER = 12;
    private static final int CHUNK_HEADER = 8;

    public static boolean recognises(byte[] bytes) {
        return bytes.length >= Integer.BYTES && littleEndian(bytes).getInt() == MAGIC;
    }

    public static GlbChunks of(byte[] bytes) {
        ByteBuffer chunks = afterHeader(bytes);
        ByteBuffer json = nextChunk(chunks, JSON_CHUNK);
        if (json == null) {
            throw damaged("it does not start with a JSON chunk");
        }
        return new GlbChunks(json, nextChunk(chunks, BINARY_CHUNK));
    }

    /** What to do with a file of glTF 1. */
    public static String conversion(String file) {
        return "Convert glTF 1 with: npx gltf-pipeline -i " + file + " -o converted.glb";
    }

    private static ByteBuffer afterHeader(byte[] bytes) {
        if (bytes.length < HEADER) {
            throw damaged("it is cut short within its header");
        }
        ByteBuffer file = littleEndian(bytes);
        long version = Integer.toUnsignedLong(file.getInt(4));
        if (version != 2) {
            throw Refusal.invalid("The GLB has version " + version + "; only version 2 can be read."
                    + (version == 1 ? " " + conversion("model.glb") : ""));
        }
        long length = Integer.toUnsignedLong(file.getInt(8));
        if (length > bytes.length) {
            throw damaged("it is cut short, with " + bytes.length + " of its " + length + " bytes")
                    .because(Refusal.Reason.GARBLED_UPLOAD);
        }
        return file.position(HEADER).limit((int) Math.max(HEADER, length));
    }

    /** The next chunk's content, if there is one of this type. */
    private static @Nullable ByteBuffer nextChunk(ByteBuffer chunks, int type) {
        if (chunks.remaining() < CHUNK_HEADER) {
            return null;
        }
        long length = Integer.toUnsignedLong(chunks.getInt());
        if (chunks.getInt() != type) {
            return null;
        }
        if (length > chunks.remaining()) {
            throw damaged("its " + (type == JSON_CHUNK ? "JSON" : "binary") + " chunk declares " + length
                    + " bytes, but only " + chunks.remaining() + " follow");
        }
        ByteBuffer content = chunks.slice(chunks.position(), (int) length);
        chunks.position(chunks.position() + (int) length);
        return content;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static Refusal damaged(String cause) {
        return Refusal.invalid("The GLB is damaged: " + cause + ".");
    }
}
