package dev.diorama.model.tiles.scan;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Words;
import dev.diorama.model.ply.PlyHeader;
import dev.diorama.model.ply.PlyReader;
import dev.diorama.model.tiles.cloud.PointSource;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The points of a PLY that has nothing else to draw. */
public final class PlyCloud implements PointSource {
    /** A smaller cloud is an ordinary model. */
    public static final int MOST_UNTILED = 10_000_000;

    private static final int LONGEST_HEADER = 1 << 16;
    private static final Set<String> OF_MESHES = Set.of("face", "tristrips", "edge");

    private final ScratchFile file;
    private final @Nullable ByteOrder order;
    private final long body;
    private final long count;
    private final PointTable table;

    public PlyCloud(ScratchFile file, Loading loading) {
        this.file = file;
        Words words = new Words(file.slice(0, LONGEST_HEADER).array(), "The PLY");
        PlyHeader header = PlyHeader.read(words, loading);
        words.skipLine();
        PlyHeader.Element vertices = header.elements().get(0);
        order = header.order();
        body = words.position();
        count = vertices.count();
        table = new PointTable(
                "The PLY",
                vertices.properties().stream()
                        .map(property -> new PointTable.Field(property.name(), property.type(), 1))
                        .toList(),
                count,
                loading);
    }

    /** Whether a file that starts so is a cloud to be tiled. Any other PLY is left to the reader of models. */
    public static boolean recognises(byte[] start) {
        if (!PlyReader.recognises(start)) {
            return false;
        }
        List<PlyHeader.Element> elements;
        try {
            elements = PlyHeader.read(new Words(start, "The PLY"), Loading.ofStream(Limits.DEFAULT))
                    .elements();
        } catch (Refusal damaged) {
            return false;
        }
        return !elements.isEmpty()
                && elements.get(0).name().equals("vertex")
                && elements.get(0).count() > MOST_UNTILED
                && elements.get(0).properties().stream().allMatch(property -> property.lengthType() == null)
                && elements.stream().noneMatch(element -> element.count() > 0 && OF_MESHES.contains(element.name()));
    }

    @Override
    public String format() {
        return "ply";
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public void read(Sink sink) {
        if (order == null) {
            table.readText(file, body, sink);
        } else {
            table.readRows(file, body, order, sink);
        }
    }
}
