package dev.diorama.model;

import static dev.diorama.model.Reading.assertInvalid;
import static dev.diorama.model.Reading.assertSquare;
import static dev.diorama.model.Reading.assertTooLarge;
import static dev.diorama.model.Reading.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Binary FBX, old versions and damage. */
class FbxSyntaxTest {
    private static final Limits SMALL = new Limits(1 << 20, 64, 1 << 20, 16 << 20, 5000, 50, 512);

    /** Writes binary FBX. */
    private static final class Binary {
        private final ByteBuffer out = ByteBuffer.allocate(1 << 16);
        private final boolean wide;

        Binary(int version, ByteOrder order) {
            wide = version >= 7500;
            out.order(order)
                    .put("Kaydara FBX Binary  \0\032".getBytes(ISO_8859_1))
                    .put((byte) (order.equals(ByteOrder.BIG_ENDIAN) ? 1 : 0))
                    .putInt(version);
        }

        /** A last value that is a {@code Runnable} writes the records below. */
        void add(String name, Object... values) {
            int start = out.position();
            out.position(start + (wide ? 24 : 12)).put((byte) name.length()).put(name.getBytes(ISO_8859_1));
            int first = out.position();
            List<Object> plain = Stream.of(values)
                    .filter(value -> !(value instanceof Runnable))
                    .toList();
            plain.forEach(this::value);
            int length = out.position() - first;
            if (values[values.length - 1] instanceof Runnable below) {
                below.run();
                out.put(new byte[wide ? 25 : 13]);
            }
            int[] header = {out.position(), plain.size(), length};
            for (int i = 0; i < header.length; i++) {
                if (wide) {
                    out.putLong(start + 8 * i, header[i]);
                } else {
                    out.putInt(start + 4 * i, header[i]);
                }
            }
        }

        private void value(Object value) {
            if (value instanceof String text) {
                out.put((byte) 'S').putInt(text.length()).put(text.getBytes(ISO_8859_1));
            } else if (value instanceof Integer number) {
                out.put((byte) 'L').putLong(number);
            } else if (value instanceof int[] numbers) {
                out.put((byte) 'i').putInt(numbers.length).putInt(0).putInt(4 * numbers.length);
                Arrays.stream(numbers).forEach(out::putInt);
            } else if (value instanceof double[] numbers) {
                ByteBuffer raw = ByteBuffer.allocate(8 * numbers.length).order(out.order());
                raw.asDoubleBuffer().put(numbers);
                Deflater deflater = new Deflater();
                deflater.setInput(raw);
                deflater.finish();
                byte[] packed = new byte[1 << 15];
                int length = deflater.deflate(packed);
                deflater.end();
                out.put((byte) 'd')
                        .putInt(numbers.length)
                        .putInt(1)
                        .putInt(length)
                        .put(packed, 0, length);
            }
        }
    }

    private static byte[] binary(int version, ByteOrder order, int numbers) {
        Binary file = new Binary(version, order);
        file.add("Objects", (Runnable) () -> {
            file.add("Model", 1, "square\0\1Model", "Mesh");
            file.add("Geometry", 2, "\0\1Geometry", "Mesh", (Runnable) () -> {
                file.add("Vertices", (Object)
                        Arrays.copyOf(new double[] {0, 0, 0, 200, 0, 0, 200, 200, 0, 0, 200, 0}, numbers));
                file.add("PolygonVertexIndex", (Object) new int[] {0, 1, 2, -4});
            });
        });
        file.add("Connections", (Runnable) () -> {
            file.add("C", "OO", 1, 0);
            file.add("C", "OO", 2, 1);
        });
        return Arrays.copyOf(file.out.array(), file.out.position() + 25);
    }

    @ParameterizedTest
    @CsvSource({"7400, false", "7500, false", "7400, true"})
    void binaryFilesAreRead(int version, boolean bigEndian) {
        Model model =
                assertSquare(read(binary(version, bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN, 12)));
        assertThat(model.nodes()).extracting(Model.Node::name).containsExactly("RootNode", "square");
    }

    @Test
    void oldVersionsAreRefusedWithWhatToDo() {
        String advice = "FBX 6.1, and FBX before version 7 is not read. Export it again as FBX 2011 or later";
        assertInvalid(() -> read(binary(6100, ByteOrder.LITTLE_ENDIAN, 12)), advice);
        assertInvalid(() -> read(TestFiles.FBX.replace("7400", "6100")), advice);
        assertInvalid(() -> read("; FBX 6.1.0 project file\nModel: \"Model::a\" {\n}"), advice);
    }

    @Test
    void damageIsNamed() {
        assertInvalid(() -> read(Arrays.copyOf(binary(7400, ByteOrder.LITTLE_ENDIAN, 12), 150)), "cut short");
        assertInvalid(() -> read(TestFiles.FBX.replace("2,-4", "2,-5")), "'square' names vertex 4, but has 4");
        assertInvalid(() -> read(TestFiles.FBX.replace("*12", "*13")), "fewer numbers than 'Vertices' declares");
        assertInvalid(() -> read(TestFiles.FBX.replace("20,20,0", "20,1.#INF,0")), "not finite");
        assertInvalid(() -> new TestFbx().model(1, "a", 2).model(2, "b", 1).read(), "cycle");
    }

    @Test
    void compressedNumbersCountTowardsTheDecodedSize() {
        assertTooLarge(() -> Models.read(binary(7400, ByteOrder.LITTLE_ENDIAN, 1_500_000), SMALL), "decoded-size");
    }

    @Test
    void theKeysOfMorphTargetsAreCountedAsTheyAreMade() {
        TestFbx file = new TestFbx()
                .model(1, "square", 0)
                .rectangle(11, 1, 1, 1)
                .object("Deformer", 41, "", "BlendShape", "")
                .connect(41, 11)
                .object("Deformer", 42, "", "BlendShapeChannel", "")
                .connect(42, 41)
                .object("Geometry", 43, "", "Shape", "");
        double[] percents = new double[40_000];
        Arrays.setAll(percents, key -> key % 2 / 1000.0);
        IntStream.range(0, 5000).forEach(shape -> file.connect(43, 42));
        file.clip(percents.length).curve(TestFbx.LAYER, 42, "DeformPercent", "DeformPercent", TestFbx.LINEAR, percents);

        assertTooLarge(() -> Models.read(file.bytes(), SMALL), "decoded-size");
    }

    @Test
    void anImageInPiecesIsJoined() {
        String image = new String(TestFiles.PAINT, ISO_8859_1);
        Binary file = new Binary(7400, ByteOrder.LITTLE_ENDIAN);
        file.add("Objects", (Runnable) () -> {
            file.add("Model", 1, "", "Mesh");
            file.add("Geometry", 2, "", "Mesh", (Runnable) () -> {
                file.add("Vertices", (Object) new double[] {0, 0, 0, 1, 0, 0, 1, 1, 0});
                file.add("PolygonVertexIndex", (Object) new int[] {0, 1, -3});
                file.add("LayerElementUV", (Runnable) () -> {
                    file.add("MappingInformationType", "AllSame");
                    file.add("UV", (Object) new double[2]);
                });
            });
            file.add("Material", 3);
            file.add("Texture", 4);
            file.add("Video", 5, (Runnable) () -> file.add("Content", image.substring(0, 20), image.substring(20)));
        });
        file.add("Connections", (Runnable) () -> {
            file.add("C", "OO", 2, 1);
            file.add("C", "OO", 3, 1);
            file.add("C", "OP", 4, 3, "DiffuseColor");
            file.add("C", "OO", 5, 4);
        });

        Reading.assertPainted(read(Arrays.copyOf(file.out.array(), file.out.position() + 25)));
    }

    @Test
    void aMutatedFileLoadsOrIsRefused() {
        for (byte[] file : List.of(binary(7500, ByteOrder.LITTLE_ENDIAN, 12), TestFbx.doorWithPivots())) {
            Mutations mutations = new Mutations(file.length);
            int refused = 0;
            for (int round = 0; round < 1000; round++) {
                try {
                    Models.read(mutations.of(file), SMALL);
                } catch (Refusal refusal) {
                    refused++;
                }
            }
            assertThat(refused).isBetween(1, 999);
        }
    }
}
