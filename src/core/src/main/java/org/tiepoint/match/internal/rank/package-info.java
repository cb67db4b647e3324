/** Which images of a collection are most like a query. */
@NullMarked
package org.tiepoint.match.internal.rank;

import org.jspecify.annotations.NullMarked;
