package dev.diorama.model.tiles.tiles3d;

import dev.diorama.json.Value;
import dev.diorama.model.Text;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongPredicate;

/** One file of an implicit tileset: which tiles, contents and further subtrees there are, for some levels. */
final class Subtree {
    private static final int HEADER_BYTES = 24;

    final LongPredicate tiles;
    final List<LongPredicate> contents;
    final LongPredicate childSubtrees;

    private final Value json;
    private final ByteBuffer ownBuffer;
    private final Function<String, byte[]> files;
    private final Map<Integer, ByteBuffer> buffers = new HashMap<>();

    /** {@code files} gives the content of a buffer's URI. */
    Subtree(byte[] bytes, Function<String, byte[]> files) {
        this.files = files;
        ByteBuffer file = ByteBuffer.wrap(bytes);
        if (Text.start(bytes, 4).equals("subt")) {
            ByteBuffer header = TileJson.range(file, 0, HEADER_BYTES);
            json = TileJson.parse(TileJson.range(file, HEADER_BYTES, header.getLong(8)));
            ownBuffer = TileJson.range(file, HEADER_BYTES + header.getLong(8), header.getLong(16));
        } else {
            json = TileJson.parse(file);
            ownBuffer = ByteBuffer.allocate(0);
        }
        tiles = availability(json.required("tileAvailability"));
        contents = TileJson.list(json, "contentAvailability").stream()
                .map(this::availability)
                .toList();
        childSubtrees = availability(json.required("childSubtreeAvailability"));
    }

    private LongPredicate availability(Value given) {
        Value bitstream = given.get("bitstream");
        if (bitstream == null) {
            boolean always = given.required("constant").whole(0, 1) == 1;
            return index -> always;
        }
        Value view = item("bufferViews", bitstream);
        Value number = view.required("buffer");
        ByteBuffer buffer = buffers.computeIfAbsent(TileJson.count(number), first -> {
            String uri = item("buffers", number).optional("uri", Value::text);
            return uri == null ? ownBuffer : ByteBuffer.wrap(files.apply(uri));
        });
        ByteBuffer bits = TileJson.range(
                buffer, view.merged("byteOffset", 0, 0, TileJson::count), TileJson.count(view.required("byteLength")));
        return index -> (TileJson.range(bits, index / Byte.SIZE, 1).get() >> index % Byte.SIZE & 1) != 0;
    }

    private Value item(String array, Value index) {
        List<Value> items = TileJson.list(json, array);
        return items.get((int) index.whole(0, items.size() - 1));
    }
}
