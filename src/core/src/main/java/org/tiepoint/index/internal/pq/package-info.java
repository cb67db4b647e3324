@NullMarked
package org.tiepoint.index.internal.pq;

import org.jspecify.annotations.NullMarked;
