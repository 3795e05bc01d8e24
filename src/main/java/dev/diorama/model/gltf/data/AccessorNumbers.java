package dev.diorama.model.gltf.data;

import java.nio.ByteBuffer;

/** The kinds of number in a glTF accessor. */
enum AccessorNumbers {
    BYTE(5120, 1, 0x7F),
    UNSIGNED_BYTE(5121, 1, 0xFF),
    SHORT(5122, 2, 0x7FFF),
    UNSIGNED_SHORT(5123, 2, 0xFFFF),
    UNSIGNED_INT(5125, 4, 0xFFFFFFFFL),
    FLOAT(5126, 4, 1);

    private final int code;
    private final int bytes;
    private final long fullScale;

    AccessorNumbers(int code, int bytes, long fullScale) {
        this.code = code;
        this.bytes = bytes;
        this.fullScale = fullScale;
    }

    static AccessorNumbers of(GltfValue code) {
        for (AccessorNumbers type : values()) {
            if (type.code == code.whole()) {
                return type;
            }
        }
        throw code.invalid("is " + code.whole() + ", which is no component type");
    }

    int code() {
        return code;
    }

    long fullScale() {
        return fullScale;
    }

    int bytes() {
        return bytes;
    }

    double read(ByteBuffer data, int at) {
        return switch (this) {
            case BYTE -> data.get(at);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(data.get(at));
            case SHORT -> data.getShort(at);
            case UNSIGNED_SHORT -> Short.toUnsignedInt(data.getShort(at));
            case UNSIGNED_INT -> (double) Integer.toUnsignedLong(data.getInt(at));
            case FLOAT -> data.getFloat(at);
        };
    }

    /** Maps an integer's range to 0…1, or to −1…1 if it is signed. */
    double normalize(double value) {
        return this == FLOAT ? value : Math.max(value / (double) fullScale, -1);
    }
}
