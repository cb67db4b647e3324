/** The added images, their segments and merging. */
@NullMarked
package org.tiepoint.match.internal.collection;

import org.jspecify.annotations.NullMarked;
