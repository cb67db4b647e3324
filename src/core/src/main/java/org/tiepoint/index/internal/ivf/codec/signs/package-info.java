/** Cells that hold the signs of each row's rotated residual. */
@NullMarked
package org.tiepoint.index.internal.ivf.codec.signs;

import org.jspecify.annotations.NullMarked;
