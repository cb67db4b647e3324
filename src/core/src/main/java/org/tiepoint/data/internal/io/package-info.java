/** Checksummed binary streams, and files that are replaced all at once. */
@NullMarked
package org.tiepoint.data.internal.io;

import org.jspecify.annotations.NullMarked;
