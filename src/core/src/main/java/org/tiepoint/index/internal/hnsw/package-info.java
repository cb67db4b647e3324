@NullMarked
package org.tiepoint.index.internal.hnsw;

import org.jspecify.annotations.NullMarked;
