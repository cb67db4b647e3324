/** Scores the rows that an index picks, and hands them to a collector. */
@NullMarked
package org.tiepoint.kernel.internal.scan;

import org.jspecify.annotations.NullMarked;
