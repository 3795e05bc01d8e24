package dev.diorama.scene.slot;

import dev.diorama.scene.SceneGraph;

/**
 * The sizes from which a graph does things another way. Tests pass smaller ones, so that small scenes take those ways.
 *
 * @param fewestForParallel with fewer nodes than this, waking a thread costs what it saves
 * @param fewestForOrder fewer nodes than this stay in the processor's cache, in whatever order they lie
 * @param mostRenumberedInCommit a larger scene asks to be rebuilt beside its writer; see {@link SceneGraph#isFragmented}
 */
public record Tuning(int fewestForParallel, int fewestForOrder, int mostRenumberedInCommit) {
    public static final Tuning DEFAULT = new Tuning(ParallelFor.SIZE > 1 ? 8192 : Integer.MAX_VALUE, 4096, 40_000);

    public boolean isParallel(int nodes) {
        return nodes >= fewestForParallel;
    }
}
