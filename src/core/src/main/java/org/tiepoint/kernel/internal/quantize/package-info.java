/** Turns rows into the codes that tiles score. */
@NullMarked
package org.tiepoint.kernel.internal.quantize;

import org.jspecify.annotations.NullMarked;
