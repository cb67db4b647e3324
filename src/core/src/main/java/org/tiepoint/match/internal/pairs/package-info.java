/** Matches many pairs of images. */
@NullMarked
package org.tiepoint.match.internal.pairs;

import org.jspecify.annotations.NullMarked;
