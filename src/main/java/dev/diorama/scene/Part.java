package dev.diorama.scene;

import dev.diorama.geometry.SizedMesh;
import dev.diorama.material.Material;

/** One mesh in one material. A node draws one part, or several if it comes from a model. */
public record Part(SizedMesh geometry, Material material) {}
