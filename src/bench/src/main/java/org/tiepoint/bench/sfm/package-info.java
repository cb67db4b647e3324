/** What the filters and guides keep on real scenes, and how fast a window search is. */
@NullMarked
package org.tiepoint.bench.sfm;

import org.jspecify.annotations.NullMarked;
