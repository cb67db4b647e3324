/** True distances under a metric. */
@NullMarked
package org.tiepoint.kernel.internal.distance;

import org.jspecify.annotations.NullMarked;
