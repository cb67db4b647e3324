@NullMarked
package org.tiepoint.index.internal.ivf.pq;

import org.jspecify.annotations.NullMarked;
