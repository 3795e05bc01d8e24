package dev.diorama.model.tiles.scan;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Words;
import dev.diorama.model.ply.PlyType;
import dev.diorama.model.tiles.cloud.PointSource;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The points of a Point Cloud Library file: as text, binary, or compressed. */
public final class PcdFile implements PointSource {
    private static final int LONGEST_HEADER = 1 << 16;
    private static final Map<String, PlyType> TYPES = Map.of(
            "i1", PlyType.CHAR,
            "u1", PlyType.UCHAR,
            "i2", PlyType.SHORT,
            "u2", PlyType.USHORT,
            "i4", PlyType.INT,
            "u4", PlyType.UINT,
            "i8", PlyType.INT64,
            "u8", PlyType.UINT64,
            "f4", PlyType.FLOAT,
            "f8", PlyType.DOUBLE);

    private final ScratchFile file;
    private final Map<String, List<String>> header = new HashMap<>();
    private final long body;
    private final long count;
    private final PointTable table;

    public PcdFile(ScratchFile file, ImportLimits limits, Loading loading) {
        this.file = file;
        Words words = new Words(file.slice(0, LONGEST_HEADER).array(), "The PCD");
        while (!header.containsKey("data")) {
            if (!words.findWord()) {
                throw damaged("its header has no line DATA");
            }
            List<String> values = new ArrayList<>();
            header.put(words.keyword(), values);
            while (words.hasWord()) {
                values.add(words.keyword());
            }
            words.skipLine();
        }
        body = words.position();
        count = header.containsKey("points") ? whole("points", 0) : whole("width", 0) * whole("height", 0);
        table = new PointTable("The PCD", fields(), count, loading);
        if (value("data", 0).equals("binary_compressed")) {
            limits.checkUnpacked((double) count * table.rowBytes());
        }
    }

    public static boolean recognises(byte[] start) {
        Words words = new Words(start, "The PCD");
        if (words.findWord() && words.take("version")) {
            words.skipLine();
        }
        return words.findWord() && words.take("fields");
    }

    private List<PointTable.Field> fields() {
        List<PointTable.Field> fields = new ArrayList<>();
        for (String name : header.getOrDefault("fields", List.of())) {
            int place = fields.size();
            PlyType type = TYPES.get(value("type", place) + value("size", place));
            long numbers = header.containsKey("count") ? whole("count", place) : 1;
            if (type == null || numbers > FileCursor.WINDOW) {
                throw damaged("its field " + Refusal.quote(name) + " has an unknown TYPE, SIZE or COUNT");
            }
            fields.add(new PointTable.Field(name, type, (int) numbers));
        }
        return fields;
    }

    private String value(String line, int place) {
        List<String> values = header.getOrDefault(line, List.of());
        if (place >= values.size()) {
            throw damaged("its line " + line.toUpperCase(Locale.ROOT) + " is missing or too short");
        }
        return values.get(place);
    }

    private long whole(String line, int place) {
        String text = value(line, place);
        if (!text.matches(line.equals("points") ? "\\d{1,15}" : "\\d{1,9}")) {
            throw damaged(
                    "its " + line.toUpperCase(Locale.ROOT) + " is " + Refusal.quote(text) + ", which is no count");
        }
        return Long.parseLong(text);
    }

    @Override
    public String format() {
        return "pcd";
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public void read(Sink sink) {
        switch (value("data", 0)) {
            case "ascii" -> {
                if (table.readText(file, body, sink)) {
                    throw damaged("it holds more than the " + count + " points that it declares");
                }
            }
            case "binary" -> table.readRows(file, body, LITTLE_ENDIAN, sink);
            case "binary_compressed" -> {
                try (ScratchFile columns = ScratchFile.create()) {
                    // The packed and the unpacked size come first.
                    if (!Lzf.unpack(
                            new FileCursor(file, body + 2 * Integer.BYTES), count * table.rowBytes(), columns)) {
                        throw table.cutShort();
                    }
                    table.readColumns(columns, sink);
                }
            }
            default -> throw damaged("its DATA is not ascii, binary or binary_compressed");
        }
    }

    private static Refusal damaged(String fault) {
        return Refusal.invalid("The PCD is damaged: " + fault + ".");
    }
}
