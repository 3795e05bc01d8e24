package dev.diorama.model.fbx.file;

import static dev.diorama.model.fbx.file.FbxRecord.damaged;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Parses binary FBX. */
final class BinaryFbx {
    private static final byte[] MAGIC = "Kaydara FBX Binary".getBytes(ISO_8859_1);
    private static final int BYTE_ORDER_AT = 22;
    private static final int FIRST_WITH_LONG_OFFSETS = 7500;

    /** No deflated stream grows more than this. */
    private static final int MOST_INFLATION = 1032;

    private final ByteBuffer file;
    private final Loading loading;
    private final int version;

    BinaryFbx(byte[] bytes, Loading loading) {
        this.loading = loading;
        file = ByteBuffer.wrap(bytes);
        take(BYTE_ORDER_AT);
        file.order(take(1).get() == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        version = take(4).getInt();
    }

    static boolean recognises(byte[] bytes) {
        return bytes.length >= MAGIC.length && Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    int version() {
        return version;
    }

    FbxRecord parse() {
        return new FbxRecord("", List.of(), records(file.limit(), 0));
    }

    private List<FbxRecord> records(long limit, int depth) {
        if (depth > FbxRecord.DEEPEST) {
            throw damaged("its records nest more than " + FbxRecord.DEEPEST + " deep");
        }
        List<FbxRecord> records = new ArrayList<>();
        while (file.position() < limit) {
            long end = offset();
            long count = offset();
            long valueBytes = offset();
            String name = ISO_8859_1.decode(take(take(1).get() & 0xFF)).toString();
            if (end == 0) {
                break;
            }
            if (end > file.limit()) {
                throw cutShort();
            }
            long valuesEnd = file.position() + valueBytes;
            if (end > limit
                    || valueBytes < 0
                    || valueBytes > end - file.position()
                    || count < 0
                    || count > valueBytes) {
                throw damaged("the record " + Refusal.quote(name) + " does not fit its place");
            }
            loading.reserve(FbxRecord.BYTES + name.length() + count * FbxRecord.BYTES_PER_VALUE);
            List<Object> values = new ArrayList<>();
            while (values.size() < count) {
                values.add(value(name));
            }
            if (file.position() > valuesEnd) {
                throw damaged("the values of " + Refusal.quote(name) + " run past its end");
            }
            file.position((int) valuesEnd);
            records.add(new FbxRecord(name, values, records(end, depth + 1)));
            file.position((int) end);
        }
        return records;
    }

    private Object value(String owner) {
        char type = (char) take(1).get();
        return switch (type) {
            case 'B', 'C', 'Z' -> Long.valueOf(take(1).get());
            case 'Y' -> Long.valueOf(take(2).getShort());
            case 'I' -> Long.valueOf(take(4).getInt());
            case 'L' -> Long.valueOf(take(8).getLong());
            case 'F' -> Double.valueOf(take(4).getFloat());
            case 'D' -> Double.valueOf(take(8).getDouble());
            case 'S', 'R' -> take(take(4).getInt());
            case 'b', 'c', 'i', 'l', 'f', 'd' -> array(owner, type);
            default -> throw damaged(Refusal.quote(owner) + " has a value of no known type");
        };
    }

    private FbxRecord.Numbers array(String owner, char type) {
        int count = take(4).getInt();
        boolean deflated = take(4).getInt() != 0;
        ByteBuffer stored = take(take(4).getInt());
        long length = (long) count * (type == 'l' || type == 'd' ? 8 : type == 'i' || type == 'f' ? 4 : 1);
        if (count < 0
                || length > Integer.MAX_VALUE - 64
                || length > (long) stored.remaining() * (deflated ? MOST_INFLATION : 1)) {
            throw damaged(Refusal.quote(owner) + " declares more numbers than it holds");
        }
        return () -> {
            loading.reserve((long) Double.BYTES * count + (deflated ? length : 0));
            ByteBuffer data = deflated ? inflate(owner, stored, (int) length) : stored;
            double[] numbers = new double[count];
            for (int i = 0; i < count; i++) {
                numbers[i] = switch (type) {
                    case 'd' -> data.getDouble();
                    case 'f' -> data.getFloat();
                    case 'l' -> (double) data.getLong();
                    case 'i' -> data.getInt();
                    default -> data.get();
                };
            }
            return numbers;
        };
    }

    private ByteBuffer inflate(String owner, ByteBuffer stored, int length) {
        ByteBuffer data = ByteBuffer.allocate(length).order(file.order());
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stored);
            while (data.hasRemaining()) {
                if (inflater.inflate(data) == 0) {
                    throw damaged(Refusal.quote(owner) + " declares more numbers than it holds");
                }
            }
            return data.flip();
        } catch (DataFormatException e) {
            throw damaged("the compressed numbers of " + Refusal.quote(owner) + " are corrupt");
        } finally {
            inflater.end();
        }
    }

    private long offset() {
        return version >= FIRST_WITH_LONG_OFFSETS ? take(8).getLong() : Integer.toUnsignedLong(take(4).getInt());
    }

    private ByteBuffer take(int length) {
        if (length < 0 || length > file.remaining()) {
            throw cutShort();
        }
        ByteBuffer taken = file.slice(file.position(), length).order(file.order());
        file.position(file.position() + length);
        return taken;
    }

    private static Refusal cutShort() {
        return damaged("it is cut short").because(Refusal.Reason.GARBLED_UPLOAD);
    }
}
