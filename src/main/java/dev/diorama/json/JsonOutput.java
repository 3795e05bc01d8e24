package dev.diorama.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import java.io.OutputStream;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import org.joml.Matrix4dc;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Writes wire records as JSON: null fields left out, vectors and matrices as arrays, whole numbers without ".0". */
public final class JsonOutput {
    private static final double EXACT_AS_LONG = 1e15;

    public static final JsonMapper MAPPER = JsonMapper.builder()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(
                    StreamWriteFeature.AUTO_CLOSE_TARGET,
                    StreamWriteFeature.AUTO_CLOSE_CONTENT,
                    StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .addModule(valueTypes())
            .build();

    private JsonOutput() {}

    public static void write(Object value, OutputStream out) {
        MAPPER.writeValue(out, value);
    }

    /** By way of bytes, which escapes half a surrogate pair; as it stands, it could not be sent or stored. */
    public static String toText(Object value) {
        return new String(toBytes(value), StandardCharsets.UTF_8);
    }

    public static byte[] toBytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    /** A number as it would stand in an answer, for messages. */
    public static String format(double number) {
        return isWhole(number) ? Long.toString((long) number) : Double.toString(number);
    }

    private static boolean isWhole(double number) {
        return number == Math.rint(number) && Math.abs(number) < EXACT_AS_LONG;
    }

    private static SimpleModule valueTypes() {
        SimpleModule module = new SimpleModule();
        add(module, Double.class, (number, out) -> number(out, number));
        add(module, double.class, (number, out) -> number(out, number));
        add(module, double[].class, (values, out) -> numbers(out, values));
        add(module, Vec3.class, (v, out) -> numbers(out, v.x(), v.y(), v.z()));
        add(module, Quat.class, (q, out) -> numbers(out, q.x(), q.y(), q.z(), q.w()));
        add(module, Matrix4dc.class, (m, out) -> numbers(out, m.get(new double[16])));
        add(module, Color.class, JsonOutput::colorAsWritten);
        add(module, DoubleBuffer.class, (b, out) -> array(out, b.limit(), i -> exactly(out, b.get(i))));
        add(module, IntBuffer.class, (b, out) -> array(out, b.limit(), i -> out.writeNumber(b.get(i))));
        add(module, FloatBuffer.class, (b, out) -> array(out, b.limit(), i -> exactly(out, b.get(i))));
        return module;
    }

    private static void colorAsWritten(Color color, JsonGenerator out) {
        if (color.hex() != null) {
            out.writeString(color.hex());
        } else if (color.alpha() == 1) {
            numbers(out, color.red(), color.green(), color.blue());
        } else {
            numbers(out, color.red(), color.green(), color.blue(), color.alpha());
        }
    }

    private static void numbers(JsonGenerator out, double... values) {
        array(out, values.length, i -> number(out, values[i]));
    }

    private static void array(JsonGenerator out, int length, IntConsumer element) {
        out.writeStartArray();
        for (int i = 0; i < length; i++) {
            element.accept(i);
        }
        out.writeEndArray();
    }

    private static void number(JsonGenerator out, double number) {
        if (isWhole(number)) {
            out.writeNumber((long) number);
        } else {
            out.writeNumber(number);
        }
    }

    /** With the sign of a zero, which counts towards a mesh's hash. */
    private static void exactly(JsonGenerator out, double number) {
        if (isNegativeZero(number)) {
            out.writeNumber(number);
        } else {
            number(out, number);
        }
    }

    /** As a float, so that 0.1 does not come back as 0.10000000149. */
    private static void exactly(JsonGenerator out, float number) {
        if (isWhole(number) && !isNegativeZero(number)) {
            out.writeNumber((long) number);
        } else {
            out.writeNumber(number);
        }
    }

    private static boolean isNegativeZero(double number) {
        return Double.compare(number, -0.0) == 0;
    }

    private static <T> void add(SimpleModule module, Class<T> type, BiConsumer<T, JsonGenerator> writer) {
        module.addSerializer(type, new ValueSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializationContext context) {
                writer.accept(value, out);
            }
        });
    }
}
