/** Ways to measure rows and offer them to a collector, which the indexes share. */
@NullMarked
package org.tiepoint.search.internal.scan;

import org.jspecify.annotations.NullMarked;
