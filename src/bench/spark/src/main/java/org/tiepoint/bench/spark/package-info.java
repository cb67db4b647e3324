/** Spark beside core, on the same work. */
@NullMarked
package org.tiepoint.bench.spark;

import org.jspecify.annotations.NullMarked;
