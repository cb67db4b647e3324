/** Icons and buttons on real screenshots: the finder beside a loop of {@code matchTemplate}. */
@NullMarked
package org.tiepoint.bench.find;

import org.jspecify.annotations.NullMarked;
