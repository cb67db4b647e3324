/** Scores projected points against tables of them. */
@NullMarked
package org.tiepoint.kernel.internal.tile;

import org.jspecify.annotations.NullMarked;
