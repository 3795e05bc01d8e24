package dev.diorama.view;

/**
 * The work that culling did for one view.
 *
 * @param visited nodes looked at
 * @param planeTests tests of a box against a plane
 * @param drawn items in the list
 * @param truncated whether {@code maxItems} cut the list
 */
public record CullStats(int visited, int planeTests, int drawn, boolean truncated) {}
