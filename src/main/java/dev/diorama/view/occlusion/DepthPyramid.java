package dev.diorama.view.occlusion;

import java.util.Arrays;

/**
 * For each cell of a {@link Screen}, a nearness beyond which nothing can be seen anywhere in that cell. Each level above
 * the first holds the least of four cells below it, so that a large box is mostly settled by a few.
 */
final class DepthPyramid {
    static final float OPEN = Float.NEGATIVE_INFINITY;

    private final float[][] levels;
    private final int[] widths;
    private final int[] heights;

    DepthPyramid(int width, int height) {
        int count = 1 + Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width, height) - 1);
        levels = new float[count][];
        widths = new int[count];
        heights = new int[count];
        for (int level = 0; level < count; level++) {
            widths[level] = ((width - 1) >> level) + 1;
            heights[level] = ((height - 1) >> level) + 1;
            levels[level] = new float[widths[level] * heights[level]];
        }
    }

    boolean hasSize(int width, int height) {
        return widths[0] == width && heights[0] == height;
    }

    void clear() {
        for (float[] level : levels) {
            Arrays.fill(level, OPEN);
        }
    }

    /** The first level, row by row. Whoever writes to it calls {@link #refresh}. */
    float[] cells() {
        return levels[0];
    }

    /** Carries a change of the cells in a rectangle, its last column and row included, up the levels. */
    void refresh(int left, int bottom, int right, int top) {
        for (int level = 1; level < levels.length; level++) {
            float[] below = levels[level - 1];
            int width = widths[level - 1];
            for (int y = bottom >> level; y <= top >> level; y++) {
                int lower = 2 * y * width;
                int upper = Math.min(2 * y + 1, heights[level - 1] - 1) * width;
                for (int x = left >> level; x <= right >> level; x++) {
                    int next = Math.min(2 * x + 1, width - 1);
                    levels[level][y * widths[level] + x] = Math.min(
                            Math.min(below[lower + 2 * x], below[lower + next]),
                            Math.min(below[upper + 2 * x], below[upper + next]));
                }
            }
        }
    }

    /** Whether every cell that the screen's last box touches ends nearer than {@code nearness}. */
    boolean hides(Screen screen, double nearness) {
        int left = clamp(screen.left, widths[0]);
        int right = clamp(screen.right, widths[0]);
        int bottom = clamp(screen.bottom, heights[0]);
        int top = clamp(screen.top, heights[0]);
        int level = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(right - left, top - bottom));
        return hides(level, left, bottom, right, top, nearness);
    }

    private boolean hides(int level, int left, int bottom, int right, int top, double nearness) {
        for (int y = bottom >> level; y <= top >> level; y++) {
            for (int x = left >> level; x <= right >> level; x++) {
                if (levels[level][y * widths[level] + x] > nearness) {
                    continue;
                }
                boolean hiddenInDetail = level > 0
                        && hides(
                                level - 1,
                                Math.max(left, x << level),
                                Math.max(bottom, y << level),
                                Math.min(right, ((x + 1) << level) - 1),
                                Math.min(top, ((y + 1) << level) - 1),
                                nearness);
                if (!hiddenInDetail) {
                    return false;
                }
            }
        }
        return true;
    }

    private static int clamp(double place, int size) {
        return Math.max(0, Math.min(size - 1, (int) place));
    }
}
