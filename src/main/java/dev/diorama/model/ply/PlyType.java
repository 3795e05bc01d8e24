package dev.diorama.model.ply;

import dev.diorama.model.Words;
import java.nio.ByteBuffer;
import java.util.Locale;

/** The kinds of number in a PLY. */
public enum PlyType {
    CHAR("int8", 1, 0x7F),
    UCHAR("uint8", 1, 0xFF),
    SHORT("int16", 2, 0x7FFF),
    USHORT("uint16", 2, 0xFFFF),
    INT("int32", 4, 0xFF),
    UINT("uint32", 4, 0xFF),
    INT64("int64", 8, 0xFF),
    UINT64("uint64", 8, 0xFF),
    FLOAT("float32", 4, 1),
    DOUBLE("float64", 8, 1);

    private final String sizedName;
    private final int bytes;
    private final int fullColor;

    PlyType(String sizedName, int bytes, int fullColor) {
        this.sizedName = sizedName;
        this.bytes = bytes;
        this.fullColor = fullColor;
    }

    static PlyType read(Words words) {
        for (PlyType type : values()) {
            if (words.take(type.sizedName) || words.take(type.name().toLowerCase(Locale.ROOT))) {
                return type;
            }
        }
        throw words.unexpected("a type of number");
    }

    public int bytes() {
        return bytes;
    }

    /** The value of a colour at its brightest. */
    int fullColor() {
        return fullColor;
    }

    public double read(ByteBuffer data) {
        return switch (this) {
            case CHAR -> data.get();
            case UCHAR -> Byte.toUnsignedInt(data.get());
            case SHORT -> data.getShort();
            case USHORT -> Short.toUnsignedInt(data.getShort());
            case INT -> data.getInt();
            case UINT -> (double) Integer.toUnsignedLong(data.getInt());
            case INT64, UINT64 -> (double) data.getLong();
            case FLOAT -> data.getFloat();
            case DOUBLE -> data.getDouble();
        };
    }
}
