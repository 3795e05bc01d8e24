package dev.diorama.web.stream;

import dev.diorama.codec.component.CameraJson;
import dev.diorama.view.list.DrawList;
import dev.diorama.view.list.TrackedItems;
import dev.diorama.web.wire.view.DrawListJson;
import dev.diorama.web.wire.view.DrawListJson.LabelInView;
import dev.diorama.web.wire.view.DrawListJson.LightInView;
import dev.diorama.web.wire.view.DrawListJson.Settings;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The step from the picture that a client has to the next one.
 *
 * @param previous null if the client starts afresh
 * @param watched null if the client has them as they are
 */
record Frame(
        long number,
        DrawList list,
        @Nullable DrawList previous,
        TrackedItems items,
        TrackedItems casters,
        @Nullable List<Watched> watched) {
    boolean isReset() {
        return previous == null;
    }

    boolean changesPicture() {
        return !items.isUnchanged()
                || watched != null
                || !casters.isUnchanged()
                || changed(DrawList::clip)
                || changed(DrawList::labels)
                || changed(DrawList::shadowMaps)
                || changed(DrawList::camera)
                || changed(DrawList::display)
                || changed(DrawList::lighting)
                || changed(drawn -> drawn.stats().tiles())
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
        return changed(DrawList::lighting) || changed(DrawList::shadowMaps) ? LightInView.allOf(list) : null;
    }

    @Nullable
    List<List<Double>> clipIfChanged() {
        return changed(DrawList::clip) ? DrawListJson.clipOf(list) : null;
    }

    @Nullable
    List<LabelInView> labelsIfChanged() {
        return changed(DrawList::labels) ? LabelInView.allOf(list) : null;
    }
}
