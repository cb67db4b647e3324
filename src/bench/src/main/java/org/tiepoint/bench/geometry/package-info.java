/**
 * How right the local affine filter, the poses and the verdict are, on scenes with a known truth.
 */
@NullMarked
package org.tiepoint.bench.geometry;

import org.jspecify.annotations.NullMarked;
