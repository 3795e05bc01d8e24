package dev.diorama.store.format;

import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Memory;
import dev.diorama.scene.change.IdList;
import dev.diorama.scene.change.PoseColumns;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored form of a batch of poses, and of its list of ids. */
public final class StoredPoseColumns {
    /** In place of the revision under which the ids are stored: they follow here. */
    static final long IDS_FOLLOW = 0;

    private static final int ABSENT = 0;
    private static final int DOUBLES = 1;
    private static final int FLOATS = 2;

    private StoredPoseColumns() {}

    public static List<byte[]> encodeIds(IdList ids) {
        RecordWriter out = new RecordWriter();
        writeIds(ids, out);
        return out.finish();
    }

    public static IdList decodeIds(Iterator<byte[]> pieces) {
        return readIds(new RecordReader(pieces));
    }

    static void write(PoseColumns poses, long idsStoredAt, RecordWriter out) {
        out.count(idsStoredAt);
        if (idsStoredAt == IDS_FOLLOW) {
            writeIds(poses.ids(), out);
        }
        writeColumn(poses.positions(), out);
        writeColumn(poses.rotations(), out);
        writeColumn(poses.scales(), out);
        writeColumn(poses.joints(), out);
    }

    static PoseColumns read(RecordReader in, StoredRecord record) {
        long idsStoredAt = in.longCount();
        IdList ids = idsStoredAt == IDS_FOLLOW ? readIds(in) : record.idList(idsStoredAt);
        return new PoseColumns(
                ids,
                readColumn(in, 3 * ids.size()),
                readColumn(in, 4 * ids.size()),
                readColumn(in, 3 * ids.size()),
                readColumn(in, ids.size()));
    }

    /** One node's share of a batch. */
    static StoredPose row(PoseColumns poses, int row) {
        double[] q = poses.rotations();
        return new StoredPose(
                vector(poses.positions(), row),
                q == null ? null : new Quat(q[4 * row], q[4 * row + 1], q[4 * row + 2], q[4 * row + 3]),
                vector(poses.scales(), row),
                null,
                poses.joints() == null ? null : poses.joints()[row]);
    }

    private static @Nullable Vec3 vector(double @Nullable [] column, int row) {
        return column == null ? null : new Vec3(column[3 * row], column[3 * row + 1], column[3 * row + 2]);
    }

    private static void writeIds(IdList ids, RecordWriter out) {
        ids.ids().forEach(out.count(ids.size())::text);
    }

    private static IdList readIds(RecordReader in) {
        return IdList.of(Stream.generate(in::text).limit(in.count()).toList());
    }

    private static void writeColumn(double @Nullable [] column, RecordWriter out) {
        if (column == null) {
            out.u8(ABSENT);
            return;
        }
        boolean floats = areFloats(column);
        out.u8(floats ? FLOATS : DOUBLES).column(column, floats);
    }

    private static boolean areFloats(double[] column) {
        for (double value : column) {
            if ((float) value != value) {
                return false;
            }
        }
        return true;
    }

    private static double @Nullable [] readColumn(RecordReader in, int length) {
        int form = in.u8();
        if (form == ABSENT) {
            return null;
        }
        Memory.reserve((long) length * Double.BYTES, "Reading stored poses");
        double[] column = new double[length];
        for (int i = 0; i < length; i++) {
            column[i] = form == FLOATS ? in.f32() : in.f64();
        }
        return column;
    }
}
