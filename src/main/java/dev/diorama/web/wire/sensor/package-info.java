/** The forms of captures and scans. */
@NullMarked
package dev.diorama.web.wire.sensor;

import org.jspecify.annotations.NullMarked;
