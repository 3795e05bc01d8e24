package dev.diorama.store.format;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Folds a run of pose-only revisions into one record that has the same effect: the last word on each node. */
public final class Checkpoint {
    private final Map<String, StoredPose> poses = new LinkedHashMap<>();

    public void add(Iterator<byte[]> pieces) {
        RecordReader in = new RecordReader(pieces);
        while (in.hasMore()) {
            if (in.u8() != Op.POSE) {
                throw new IllegalStateException("A pose-only record holds another step");
            }
            poses.merge(in.text(), StoredPose.read(in), StoredPose::then);
        }
    }

    public List<byte[]> finish() {
        RecordWriter out = new RecordWriter();
        poses.forEach((id, pose) -> pose.write(out.u8(Op.POSE).text(id)));
        return out.finish();
    }
}
