package dev.diorama.model.tiles.scan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.mreutegg.laszip4j.laszip.LASitem;
import com.github.mreutegg.laszip4j.laszip.LASpoint;
import com.github.mreutegg.laszip4j.laszip.LASquantizer;
import com.github.mreutegg.laszip4j.laszip.LASreadPoint;
import com.github.mreutegg.laszip4j.laszip.LASzip;
import dev.diorama.guard.Caller;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.model.tiles.cloud.Attributes;
import dev.diorama.model.tiles.cloud.PointSource;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Unpacks a LAZ's points with laszip4j. That allocates whatever sizes a file gives, so those are checked first. */
final class LazPoints {
    private static final int RECORD_HEADER = 54;
    private static final int LASZIP_RECORD = 22204;
    private static final int FIRST_ITEM = 34;

    /** The decoder's tables of probabilities: those that every file has, and those for each byte of a record. */
    private static final long DECODER_BYTES = 8 << 20;

    private static final long DECODER_BYTES_A_BYTE = 16 << 10;

    private final LasFile las;
    private final LASzip zip = new LASzip();

    LazPoints(LasFile las) {
        this.las = las;
    }

    void read(PointSource.Sink sink) {
        describe(laszipRecord());
        Memory.reserve(DECODER_BYTES + DECODER_BYTES_A_BYTE * las.recordBytes, "Unpacking the LAZ");
        if (zip.compressor != LASzip.LASZIP_COMPRESSOR_POINTWISE) {
            checkChunkTable();
        }
        if (zip.compressor == LASzip.LASZIP_COMPRESSOR_LAYERED_CHUNKED) {
            checkLayers();
        }
        LazStream in = new LazStream(las.file, las.firstPoint);
        LASreadPoint decoder = new LASreadPoint(LASzip.LASZIP_DECOMPRESS_SELECTIVE_ALL);
        LASpoint point = new LASpoint();
        if (!decoder.setup(zip.num_items, zip.items, zip)
                || !point.init(new LASquantizer(), zip.num_items, zip.items, null)
                || !decoder.init(in)) {
            throw unknownCompression();
        }
        boolean hasColor = point.haveRgb();
        for (long done = 0; done < las.count(); done++) {
            if (!decoder.read(point.PointRecords) || in.ranOut) {
                throw in.ranOut ? las.cutShort() : las.damaged("point " + done + " cannot be unpacked");
            }
            long color = hasColor ? Attributes.ofWholeColor(point.get_R(), point.get_G(), point.get_B()) : 0;
            int code = point.get_classification() & (zip.items[0].type == LASitem.Type.POINT14 ? 0xFF : 0x1F);
            long attributes = color | Attributes.ofClass(code) | Attributes.ofIntensity(point.get_intensity());
            las.send(point.get_X(), point.get_Y(), point.get_Z(), attributes, sink);
        }
        if (las.count() > 0 && zip.compressor == LASzip.LASZIP_COMPRESSOR_POINTWISE_CHUNKED && !decoder.check_end()) {
            throw las.damaged("its last points cannot be unpacked");
        }
    }

    private ByteBuffer laszipRecord() {
        long at = las.header.getChar(94);
        for (int left = las.header.getInt(100); left > 0 && at + RECORD_HEADER <= las.firstPoint; left--) {
            ByteBuffer head = las.file.slice(at, RECORD_HEADER);
            if (head.getChar(18) == LASZIP_RECORD
                    && US_ASCII.decode(head.slice(2, 14)).toString().equals("laszip encoded")) {
                return las.file.slice(at + RECORD_HEADER, head.getChar(20));
            }
            at += RECORD_HEADER + head.getChar(20);
        }
        throw las.damaged("it lacks the record that says how it is compressed");
    }

    private void describe(ByteBuffer record) {
        if (record.limit() <= FIRST_ITEM || record.limit() != FIRST_ITEM + 6 * record.getChar(32)) {
            throw unknownCompression();
        }
        zip.compressor = record.getChar(0);
        zip.coder = record.getChar(2);
        zip.chunk_size = record.getInt(12);
        zip.num_items = record.getChar(32);
        zip.items = new LASitem[zip.num_items];
        int bytes = 0;
        record.position(FIRST_ITEM);
        for (int item = 0; item < zip.items.length; item++) {
            int type = record.getChar();
            if (type >= LASitem.Type.values().length) {
                throw unknownCompression();
            }
            zip.items[item] = new LASitem(LASitem.Type.fromOrdinal(type), record.getChar(), record.getChar());
            bytes += zip.items[item].size;
        }
        boolean isLayered = zip.compressor == LASzip.LASZIP_COMPRESSOR_LAYERED_CHUNKED;
        if (!zip.check()
                || bytes != las.recordBytes
                || zip.items.length > 5
                || zip.items[0].type != (isLayered ? LASitem.Type.POINT14 : LASitem.Type.POINT10)
                || Arrays.stream(zip.items).anyMatch(item -> layersOf(item) > 0 != isLayered)) {
            throw unknownCompression();
        }
    }

    /** The points start with the place of the table; a writer that could not go back put that at the file's end. */
    private void checkChunkTable() {
        long table = longAt(las.firstPoint);
        table = table == -1 ? longAt(las.file.size() - Long.BYTES) : table;
        if (table == las.firstPoint) {
            return;
        }
        long chunks = longAt(table) >>> Integer.SIZE;
        if (chunks > las.file.size() / las.recordBytes) {
            throw las.damaged("its table of chunks is too long");
        }
        Memory.reserve(chunks * (Long.BYTES + Integer.BYTES), "Unpacking the LAZ");
    }

    /** A chunk has its first point as it is, its number of points, the sizes of its layers, and then those. */
    private void checkLayers() {
        int layers = Arrays.stream(zip.items).mapToInt(LazPoints::layersOf).sum();
        int headBytes = (1 + layers) * Integer.BYTES;
        long at = las.firstPoint + Long.BYTES;
        long largest = 0;
        for (long points = 0; points < las.count(); ) {
            Caller.current().requirePresent();
            ByteBuffer head = las.file.slice(at + las.recordBytes, headBytes);
            long count = head.limit() < headBytes ? 0 : head.getInt();
            boolean isFixedSize = zip.chunk_size != -1;
            if (count <= 0 || (isFixedSize && count != Math.min(zip.chunk_size, las.count() - points))) {
                throw las.cutShort();
            }
            long bytes = 0;
            while (head.hasRemaining()) {
                bytes += Integer.toUnsignedLong(head.getInt());
            }
            at += las.recordBytes + headBytes + bytes;
            if (at > las.file.size()) {
                throw las.cutShort();
            }
            largest = Math.max(largest, bytes);
            points += count;
        }
        Memory.reserve(2 * largest, "Unpacking the LAZ");
    }

    private static int layersOf(LASitem item) {
        return switch (item.type) {
            case POINT14 -> 9;
            case RGBNIR14 -> 2;
            case RGB14, WAVEPACKET14 -> 1;
            case BYTE14 -> item.size;
            default -> 0;
        };
    }

    private long longAt(long position) {
        if (position < las.firstPoint || position > las.file.size() - Long.BYTES) {
            throw las.cutShort();
        }
        return las.file.slice(position, Long.BYTES).getLong();
    }

    private static Refusal unknownCompression() {
        return Refusal.invalid("The LAZ is damaged, or compressed in a way that is not read. Unpack it with laszip.");
    }
}
