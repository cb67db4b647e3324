/** {@code signs}: a search by the signs of a random rotation, with nothing to train. */
@NullMarked
package org.tiepoint.index.internal.signs;

import org.jspecify.annotations.NullMarked;
