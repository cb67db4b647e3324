/** The collection, which is the added images: their segments, merging and search. */
@NullMarked
package org.tiepoint.match.internal.collection;

import org.jspecify.annotations.NullMarked;
