package dev.diorama.web.stream;

import dev.diorama.codec.component.CameraJson;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Memory;
import dev.diorama.json.JsonOutput;
import dev.diorama.view.list.DrawItems;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.TrackedItems;
import dev.diorama.web.wire.view.DrawListJson.Item;
import dev.diorama.web.wire.view.DrawListJson.LabelInView;
import dev.diorama.web.wire.view.DrawListJson.LightInView;
import dev.diorama.web.wire.view.DrawListJson.Settings;
import dev.diorama.web.wire.view.DrawListJson.Stats;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Frames as JSON text. */
final class JsonFrames implements FrameFormat {
    private static final int BYTES_PER_ITEM = 2000;

    private record Message(
            String type,
            long frame,
            long revision,
            double time,
            boolean reset,
            Matrix4dc view,
            Matrix4dc projection,
            @Nullable CameraJson camera,
            @Nullable Settings settings,
            @Nullable List<LightInView> lights,
            @Nullable List<List<Double>> clip,
            @Nullable List<LabelInView> labels,
            @Nullable List<Watched> watched,
            @Nullable Iterable<Item> shadowCasters,
            @Nullable Stats stats,
            Iterable<Item> upsert,
            Set<String> remove) {}

    private int lastLength;

    @Override
    public long heapBytes() {
        return 2L * lastLength;
    }

    @Override
    public int send(Frame frame, Socket socket) {
        DrawList list = frame.list();
        TrackedItems diff = frame.items();
        boolean newCasters = frame.isReset() || !frame.casters().isUnchanged();
        long count =
                (long) diff.changeCount() + (newCasters ? list.shadowCasters().size() : 0);
        Memory.reserve(count * BYTES_PER_ITEM, "A JSON frame of this many items");
        String text = JsonOutput.toText(new Message(
                "frame",
                frame.number(),
                list.revision(),
                list.time(),
                frame.isReset(),
                list.camera().view(Vec3.ZERO),
                list.camera().projection(),
                frame.cameraIfChanged(),
                frame.settingsIfChanged(),
                frame.lightsIfChanged(),
                frame.clipIfChanged(),
                frame.labelsIfChanged(),
                frame.watched(),
                newCasters ? Item.shadowCasters(list) : null,
                frame.changed(Stats::of) ? Stats.of(list) : null,
                Item.each(
                        list.items(),
                        IntStream.range(0, diff.changeCount()).map(diff::item).toArray()),
                removedKeys(diff, list.items())));
        socket.send(text);
        lastLength = text.length();
        return text.length();
    }

    /** A node that was deleted and made again is both gone and new, and then its upsert says all. */
    private static Set<String> removedKeys(TrackedItems diff, DrawItems now) {
        Set<String> keys = new LinkedHashSet<>();
        diff.removed().forEach(former -> keys.add(former.key()));
        if (!keys.isEmpty()) {
            IntStream.range(0, diff.changeCount()).forEach(change -> keys.remove(now.key(diff.item(change))));
        }
        return keys;
    }
}
