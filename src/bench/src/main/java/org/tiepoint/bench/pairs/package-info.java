/** Benchmarks on pairs of photographs. */
@NullMarked
package org.tiepoint.bench.pairs;

import org.jspecify.annotations.NullMarked;
