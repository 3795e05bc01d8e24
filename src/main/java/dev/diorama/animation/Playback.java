package dev.diorama.animation;

import org.jspecify.annotations.Nullable;

/**
 * Which of its clips a placed model plays, and how.
 *
 * @param clip its index in the file
 * @param name its name in the file, by which a later version of the model is asked for it
 */
public record Playback(int clip, @Nullable String name, Repeat repeat, double speed, double phase) {
    public double timeAt(double sceneTime, double duration) {
        return repeat.fold(speed * sceneTime + phase, 0, duration);
    }
}
