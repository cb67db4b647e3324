/** Keeps the best rows of each query. */
@NullMarked
package org.tiepoint.kernel.internal.collect;

import org.jspecify.annotations.NullMarked;
