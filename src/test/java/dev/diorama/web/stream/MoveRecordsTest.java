package dev.diorama.web.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.Vec3;
import java.nio.ByteBuffer;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class MoveRecordsTest {
    @Test
    void aRecordGivesItsMatrixBackForAnyRotationAndMirroring() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            double[] parts = new double[4];
            parts[random.nextInt(4)] = 1;
            // Whole numbers give half turns, and parts that tie for the largest.
            for (int part = 0; part < 4; part++) {
                parts[part] += round % 2 == 0 ? random.nextGaussian() : parts[part] == 0 ? random.nextInt(-1, 2) : 0;
            }
            Vector3d scale = new Vector3d(random.nextBoolean() ? 2 : -2, 0.5, 3);
            Quaterniond turn = new Quaterniond(parts[0], parts[1], parts[2], parts[3]).normalize();
            double[] matrix = Matrices.pack(new Matrix4d().translationRotateScale(new Vector3d(5, 6, 7), turn, scale));
            ByteBuffer record = ByteBuffer.allocate(MoveRecords.BYTES);

            new MoveRecords().write(41, matrix, new Vec3(1, 1, 1), record);

            int first = record.flip().getInt();
            Vector3d position = new Vector3d(record.getFloat(), record.getFloat(), record.getFloat()).add(1, 1, 1);
            Matrix4d decoded = new Matrix4d().translationRotateScale(position, rotation(first >>> 30, record), scale);
            assertThat(first & 0x3FFF_FFFF).isEqualTo(41);
            assertThat(Matrices.pack(decoded)).containsExactly(matrix, within(2e-6));
        }
    }

    private static Quaterniond rotation(int omitted, ByteBuffer record) {
        double[] parts = new double[4];
        double squares = 0;
        for (int part = 0; part < 4; part++) {
            parts[part] = part == omitted ? 0 : record.getFloat();
            squares += parts[part] * parts[part];
        }
        parts[omitted] = Math.sqrt(1 - squares);
        return new Quaterniond(parts[0], parts[1], parts[2], parts[3]);
    }
}
