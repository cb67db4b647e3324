/** Image search on real photographs. */
@NullMarked
package org.tiepoint.bench.search;

import org.jspecify.annotations.NullMarked;
