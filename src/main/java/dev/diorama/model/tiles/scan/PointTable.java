package dev.diorama.model.tiles.scan;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Text;
import dev.diorama.model.Words;
import dev.diorama.model.ply.PlyType;
import dev.diorama.model.tiles.cloud.Attributes;
import dev.diorama.model.tiles.cloud.PointSource;
import dev.diorama.model.tiles.pack.ScratchFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Points as rows of named numbers, in text or binary, as PCD and PLY have them. */
final class PointTable {
    /** The constant spherical harmonic, by which Gaussian splats store their colour. */
    private static final double HARMONIC = 0.28209479177387814;

    /** {@code count} numbers in each row, of which the first is used. */
    record Field(String name, PlyType type, int count) {
        int bytes() {
            return type.bytes() * count;
        }
    }

    private final String subject;
    private final List<Field> fields;
    private final long rows;
    private final BitSet used = new BitSet();
    private final double[] row;

    // The places of fields, or −1.
    private final int[] position;
    private final int[] color;
    private final int[] harmonics;
    private final int packedColor;
    private final int intensity;
    private final int classification;

    private final boolean hasRealColor;

    /** {@code subject} starts a refusal, as in "The PCD". */
    PointTable(String subject, List<Field> fields, long rows, Loading loading) {
        this.subject = subject;
        this.fields = fields;
        this.rows = rows;
        row = new double[fields.size()];
        position = new int[] {find("x"), find("y"), find("z")};
        color = new int[] {find("(diffuse_)?red|r"), find("(diffuse_)?green|g"), find("(diffuse_)?blue|b")};
        harmonics = new int[] {find("f_dc_0"), find("f_dc_1"), find("f_dc_2")};
        packedColor = find("rgba?");
        intensity = find("(scalar_)?(intensity|reflectance)");
        classification = find("(scalar_)?(classification|class|label)");
        if (!hasAll(position)) {
            throw damaged("its points lack one of the fields x, y and z");
        }
        if (rowBytes() > FileCursor.WINDOW) {
            throw Refusal.tooLarge(subject + " has over " + FileCursor.WINDOW + " bytes for each point.");
        }
        hasRealColor = hasAll(color)
                && Set.of(PlyType.FLOAT, PlyType.DOUBLE)
                        .contains(fields.get(color[0]).type());
        warnOfUnread(loading);
    }

    private int find(String names) {
        int field = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).count() > 0 && fields.get(i).name().matches(names))
                .findFirst()
                .orElse(-1);
        if (field >= 0) {
            used.set(field);
        }
        return field;
    }

    private static boolean hasAll(int[] three) {
        return (three[0] | three[1] | three[2]) >= 0;
    }

    private void warnOfUnread(Loading loading) {
        List<String> unread = IntStream.range(0, fields.size())
                .filter(field -> !used.get(field) && !fields.get(field).name().equals("_"))
                .mapToObj(field -> fields.get(field).name())
                .toList();
        if (!unread.isEmpty()) {

            loading.warn("These fields of the points are left out: " + Text.some(unread) + ".");
        }
        if (hasAll(harmonics)) {
            loading.warn("Gaussian splats are shown as points.");
        }
    }

    long rowBytes() {
        return fields.stream().mapToLong(Field::bytes).sum();
    }

    void readRows(ScratchFile file, long start, ByteOrder order, PointSource.Sink sink) {
        requireRows(file.size() - start);
        int rowBytes = (int) rowBytes();
        int[] wanted = used.stream().toArray();
        int[] offsets = Arrays.stream(wanted).map(this::offsetOf).toArray();
        FileCursor cursor = new FileCursor(file, start);
        for (long done = 0; done < rows; done++) {
            ByteBuffer in = cursor.ahead(rowBytes).order(order);
            int at = in.position();
            for (int i = 0; i < wanted.length; i++) {
                row[wanted[i]] = binary(wanted[i], in.position(at + offsets[i]));
            }
            in.position(at + rowBytes);
            send(sink);
        }
    }

    /** For a file that has all values of one field, then all of the next. */
    void readColumns(ScratchFile file, PointSource.Sink sink) {
        requireRows(file.size());
        int[] wanted = used.stream().toArray();
        List<FileCursor> cursors = Arrays.stream(wanted)
                .mapToObj(field -> new FileCursor(file, rows * offsetOf(field)))
                .toList();
        for (long done = 0; done < rows; done++) {
            for (int i = 0; i < wanted.length; i++) {
                int bytes = fields.get(wanted[i]).bytes();
                ByteBuffer in = cursors.get(i).ahead(bytes);
                int next = in.position() + bytes;
                row[wanted[i]] = binary(wanted[i], in);
                in.position(next);
            }
            send(sink);
        }
    }

    /** Returns whether anything but comments follows the rows. */
    boolean readText(ScratchFile file, long start, PointSource.Sink sink) {
        FileCursor cursor = new FileCursor(file, start);
        Words words = new Words(new byte[0], subject);
        for (long done = 0; done < rows; done++) {
            words = nextRow(words, cursor);
            if (words == null) {
                throw cutShort();
            }
            for (int field = 0; field < row.length; field++) {
                for (int i = 0; i < fields.get(field).count(); i++) {
                    double value = number(words, done);
                    row[field] = i == 0 ? value : row[field];
                }
            }
            if (words.hasWord()) {
                throw damaged("point " + done + " has more than the "
                        + fields.stream().mapToInt(Field::count).sum() + " numbers that the header declares");
            }
            // A packed colour is written as a whole number, or as the float that has its bits.
            if (packedColor >= 0 && !(row[packedColor] >= 1 && row[packedColor] <= 0xFFFF_FFFFL)) {
                row[packedColor] = Float.floatToRawIntBits((float) row[packedColor]);
            }
            words.skipLine();
            send(sink);
        }
        return nextRow(words, cursor) != null;
    }

    /** Words that stand at the start of the next row; null at the end of the file. */
    private @Nullable Words nextRow(Words current, FileCursor cursor) {
        Words words = current;
        while (!words.findWord()) {
            if (!cursor.ahead(1).hasRemaining()) {
                return null;
            }
            words = new Words(wholeLines(cursor), subject);
        }
        return words;
    }

    private double number(Words words, long point) {
        try {
            return words.number();
        } catch (Refusal refusal) {
            // Its message counts lines from the start of the buffer.
            throw damaged(refusal.detail().replaceFirst("^.*?: line \\d+ (.*)\\.$", "point " + point + " $1"));
        }
    }

    private byte[] wholeLines(FileCursor cursor) {
        ByteBuffer in = cursor.ahead(FileCursor.WINDOW);
        int length = in.remaining();
        if (length == FileCursor.WINDOW) {
            while (length > 0 && in.get(length - 1) != '\n' && in.get(length - 1) != '\r') {
                length--;
            }
        }
        if (length == 0) {
            throw damaged("a line is longer than " + FileCursor.WINDOW + " bytes");
        }
        byte[] lines = new byte[length];
        in.get(lines);
        return lines;
    }

    private int offsetOf(int field) {
        return fields.subList(0, field).stream().mapToInt(Field::bytes).sum();
    }

    private double binary(int field, ByteBuffer in) {
        PlyType type = fields.get(field).type();
        return field == packedColor && type == PlyType.FLOAT ? in.getInt() : type.read(in);
    }

    private void send(PointSource.Sink sink) {
        long attributes = color()
                | (intensity < 0 ? 0 : Attributes.ofIntensity(row[intensity]))
                | (classification < 0 ? 0 : Attributes.ofClass((int) row[classification]));
        sink.add(row[position[0]], row[position[1]], row[position[2]], attributes);
    }

    private long color() {
        if (hasAll(color)) {
            return hasRealColor
                    ? Attributes.ofRealColor(row[color[0]], row[color[1]], row[color[2]])
                    : Attributes.ofWholeColor((int) row[color[0]], (int) row[color[1]], (int) row[color[2]]);
        }
        if (packedColor >= 0) {
            int rgb = (int) (long) row[packedColor];
            return Attributes.ofWholeColor(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
        }
        return hasAll(harmonics) ? Attributes.ofRealColor(ofHarmonic(0), ofHarmonic(1), ofHarmonic(2)) : 0;
    }

    private double ofHarmonic(int channel) {
        return Math.min(1, 0.5 + HARMONIC * row[harmonics[channel]]);
    }

    private void requireRows(long bytes) {
        if (rows > bytes / rowBytes()) {
            throw cutShort();
        }
    }

    Refusal cutShort() {
        return damaged("it does not hold the " + rows + " points that it declares");
    }

    private Refusal damaged(String fault) {
        return Refusal.invalid(subject + " is damaged: " + fault + ".");
    }
}
