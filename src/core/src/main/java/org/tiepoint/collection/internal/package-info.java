/** The collection, which is the added images: their segments, merging and search. */
@NullMarked
package org.tiepoint.collection.internal;

import org.jspecify.annotations.NullMarked;
