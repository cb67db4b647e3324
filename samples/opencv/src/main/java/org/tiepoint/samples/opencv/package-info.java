/** Programs to copy, for org.opencv. */
@NullMarked
package org.tiepoint.samples.opencv;

import org.jspecify.annotations.NullMarked;
