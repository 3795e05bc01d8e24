package dev.diorama.model.gltf.data;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.SideFiles;
import dev.diorama.model.Text;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bytes behind a glTF's buffer views and URIs. Nothing else in the reader looks at a URI. */
public final class GltfBuffers {
    private static final String DATA_SCHEME = "data:";
    private static final String BASE64 = ";base64";

    private final @Nullable ByteBuffer binaryChunk;
    private final SideFiles files;
    private final Loading loading;
    private final Map<Integer, ByteBuffer> expanded = new HashMap<>();
    private final Map<Integer, ByteBuffer> buffers = new HashMap<>();

    public GltfBuffers(@Nullable ByteBuffer binaryChunk, SideFiles files, Loading loading) {
        this.files = files;
        this.binaryChunk = binaryChunk;
        this.loading = loading;
    }

    /** The content of an item of {@code bufferViews}, not copied. */
    public ByteBuffer view(GltfValue view) {
        GltfValue compressed = GltfMeshopt.of(view);
        if (!compressed.isPresent()) {
            return range(view);
        }
        return expanded.computeIfAbsent(
                        view.index(), index -> GltfMeshopt.decode(compressed, range(compressed), loading))
                .duplicate()
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer range(GltfValue view) {
        GltfValue buffer = view.get("buffer").resolve("buffers");
        ByteBuffer content = buffers.computeIfAbsent(buffer.index(), index -> load(buffer));
        long offset = view.get("byteOffset").whole(0);
        long length = view.get("byteLength").whole();
        if (offset + length > content.limit()) {
            throw view.invalid(
                    "ends at byte " + (offset + length) + ", but " + buffer.path() + " has " + content.limit());
        }
        return content.slice((int) offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** What a URI holds, or null if that is not part of the upload. */
    public byte @Nullable [] content(GltfValue uri) {
        String text = uri.text();
        if (!text.regionMatches(true, 0, DATA_SCHEME, 0, DATA_SCHEME.length())) {
            // Some exporters do not escape their names.
            byte[] file = files.find(Text.unescaped(text));
            return file != null ? file : files.find(text);
        }
        int comma = text.indexOf(',');
        if (!text.regionMatches(true, comma - BASE64.length(), BASE64, 0, BASE64.length())) {
            throw uri.invalid("is a data URI that is not in base64");
        }
        loading.reserve(text.length());
        try {
            return Base64.getDecoder().decode(withoutBlanks(text.substring(comma + 1)));
        } catch (IllegalArgumentException e) {
            throw uri.invalid("is not valid base64");
        }
    }

    private static String withoutBlanks(String text) {
        return Stream.of(" ", "\t", "\r", "\n").anyMatch(text::contains) ? text.replaceAll("\\s", "") : text;
    }

    private ByteBuffer load(GltfValue buffer) {
        GltfValue uri = buffer.get("uri");
        if (!uri.isPresent()) {
            if (buffer.index() != 0 || binaryChunk == null) {
                throw buffer.invalid("is missing: it has no URI, and no binary chunk belongs to it");
            }
            return binaryChunk;
        }
        byte[] content = content(uri);
        if (content == null) {
            throw buffer.invalid(
                    "is missing: " + Refusal.quote(uri.text()) + " is not part of the upload. Zip it with the model");
        }
        return ByteBuffer.wrap(content);
    }
}
