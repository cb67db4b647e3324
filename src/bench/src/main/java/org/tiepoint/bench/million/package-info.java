/** The indexes on a million descriptors, beside Faiss, hnswlib and FLANN. */
@NullMarked
package org.tiepoint.bench.million;

import org.jspecify.annotations.NullMarked;
