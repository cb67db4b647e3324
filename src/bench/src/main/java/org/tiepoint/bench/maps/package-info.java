/** A map that is matched while it changes. */
@NullMarked
package org.tiepoint.bench.maps;

import org.jspecify.annotations.NullMarked;
