/** What the cells of an inverted file hold, and how a cell is scanned. */
@NullMarked
package org.tiepoint.index.internal.ivf.codec;

import org.jspecify.annotations.NullMarked;
