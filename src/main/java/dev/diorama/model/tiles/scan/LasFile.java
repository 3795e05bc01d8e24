package dev.diorama.model.tiles.scan;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Text;
import dev.diorama.model.tiles.cloud.Attributes;
import dev.diorama.model.tiles.cloud.PointSource;
import dev.diorama.model.tiles.pack.ImportLimits;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.nio.ByteBuffer;

/** The points of a LAS or LAZ file, of version 1.0 to 1.4 and any of their record formats. */
public final class LasFile implements PointSource {
    private static final int SHORTEST_HEADER = 227;
    private static final int HEADER_OF_1_4 = 375;

    // By record format: its least length, and where its colour is.
    private static final int[] RECORD_BYTES = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
    private static final int[] COLOR_AT = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
    private static final int FIRST_EXTENDED_FORMAT = 6;
    private static final int COMPRESSED = 0xC0;

    final ScratchFile file;
    final ByteBuffer header;
    final long firstPoint;
    final int recordBytes;
    private final int recordFormat;
    private final boolean isCompressed;
    private final long count;
    private final Grid grid;

    public LasFile(ScratchFile file, ImportLimits limits) {
        this.file = file;
        header = file.slice(0, HEADER_OF_1_4);
        if (header.limit() < SHORTEST_HEADER) {
            throw damaged("it ends within its header");
        }
        firstPoint = Integer.toUnsignedLong(header.getInt(96));
        isCompressed = (header.get(104) & COMPRESSED) != 0;
        recordFormat = header.get(104) & 0xFF & ~COMPRESSED;
        recordBytes = header.getChar(105);
        if (header.get(24) != 1 || recordFormat >= RECORD_BYTES.length) {
            throw Refusal.invalid("The LAS has version " + header.get(24) + "." + header.get(25) + " and record format "
                    + recordFormat + ". Versions 1.0 to 1.4 are read, with formats 0 to 10.");
        }
        boolean isExtended =
                header.get(25) >= 4 && header.getChar(94) >= HEADER_OF_1_4 && header.limit() == HEADER_OF_1_4;
        count = isExtended && header.getLong(247) != 0
                ? header.getLong(247)
                : Integer.toUnsignedLong(header.getInt(107));
        grid = new Grid(vector(131), vector(155));
        check(limits);
    }

    public static boolean recognises(byte[] start) {
        return Text.start(start, 4).equals("LASF");
    }

    private Vec3 vector(int at) {
        for (int axis = 0; axis < 3; axis++) {
            if (!Limits.isUsable(header.getDouble(at + axis * Double.BYTES))) {
                throw damaged("a scale or an offset is not a finite number");
            }
        }
        return new Vec3(header.getDouble(at), header.getDouble(at + 8), header.getDouble(at + 16));
    }

    private void check(ImportLimits limits) {
        if (recordBytes < RECORD_BYTES[recordFormat]) {
            throw damaged("its records of " + recordBytes + " bytes are too short for format " + recordFormat);
        }
        if (grid.scale().x() == 0 || grid.scale().y() == 0 || grid.scale().z() == 0) {
            throw damaged("a scale is 0");
        }
        if (count < 0
                || firstPoint < SHORTEST_HEADER
                || firstPoint > file.size()
                || (!isCompressed && count > (file.size() - firstPoint) / recordBytes)) {
            throw cutShort();
        }
        limits.checkUnpacked((double) count * recordBytes);
    }

    @Override
    public String format() {
        return isCompressed ? "laz" : "las";
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public UpAxis up() {
        return UpAxis.Z;
    }

    @Override
    public Grid grid() {
        return grid;
    }

    @Override
    public void read(Sink sink) {
        if (isCompressed) {
            new LazPoints(this).read(sink);
            return;
        }
        int colorAt = COLOR_AT[recordFormat];
        FileCursor cursor = new FileCursor(file, firstPoint);
        for (long point = 0; point < count; point++) {
            ByteBuffer in = cursor.ahead(recordBytes);
            int at = in.position();
            long color = colorAt == 0
                    ? 0
                    : Attributes.ofWholeColor(
                            in.getChar(at + colorAt), in.getChar(at + colorAt + 2), in.getChar(at + colorAt + 4));
            // In the older formats, three flags share the class's byte.
            int code = recordFormat >= FIRST_EXTENDED_FORMAT ? in.get(at + 16) : in.get(at + 15) & 0x1F;
            long attributes = color | Attributes.ofClass(code) | Attributes.ofIntensity(in.getChar(at + 12));
            send(in.getInt(at), in.getInt(at + 4), in.getInt(at + 8), attributes, sink);
            in.position(at + recordBytes);
        }
    }

    void send(int x, int y, int z, long attributes, Sink sink) {
        Vec3 scale = grid.scale();
        Vec3 offset = grid.offset();
        sink.add(x * scale.x() + offset.x(), y * scale.y() + offset.y(), z * scale.z() + offset.z(), attributes);
    }

    Refusal cutShort() {
        return damaged("it does not hold the " + Long.toUnsignedString(count) + " points that it declares");
    }

    Refusal damaged(String fault) {
        return Refusal.invalid("The " + (isCompressed ? "LAZ" : "LAS") + " is damaged: " + fault + ".");
    }
}
