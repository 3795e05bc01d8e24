package dev.diorama.web.stream;

import dev.diorama.view.DrawList;
import dev.diorama.web.wire.CameraJson;
import dev.diorama.web.wire.DrawListJson.LightInView;
import dev.diorama.web.wire.DrawListJson.Settings;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The step from the picture that a client has to the next one.
 *
 * @param previous null if the client starts afresh
 */
record Frame(long number, DrawList list, @Nullable DrawList previous, ItemDiff items) {
    boolean isReset() {
        return previous == null;
    }

    boolean changesPicture() {
        return !items.isEmpty()
                || changed(DrawList::camera)
                || changed(DrawList::display)
                || changed(DrawList::lighting)
                || changed(drawn -> drawn.stats().truncated());
    }

    boolean changed(Function<DrawList, Object> field) {
        return previous == null || !field.apply(list).equals(field.apply(previous));
    }

    @Nullable
    CameraJson cameraIfChanged() {
        return changed(DrawList::camera) ? CameraJson.of(list.camera()) : null;
    }

    @Nullable
    Settings settingsIfChanged() {
        return changed(DrawList::display) || changed(drawn -> drawn.lighting().ambient()) ? Settings.of(list) : null;
    }

    @Nullable
    List<LightInView> lightsIfChanged() {
        return changed(DrawList::lighting) ? LightInView.allOf(list) : null;
    }
}
