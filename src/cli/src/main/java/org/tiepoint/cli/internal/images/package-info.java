/** Pictures, from their bytes to their features. Not API. */
@NullMarked
package org.tiepoint.cli.internal.images;

import org.jspecify.annotations.NullMarked;
