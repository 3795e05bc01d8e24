/** What the readers that hand their formats over as GLB have in common. */
@NullMarked
package dev.diorama.model.convert;

import org.jspecify.annotations.NullMarked;
