/** How the rest of core reaches into a matcher. */
@NullMarked
package org.tiepoint.match.internal;

import org.jspecify.annotations.NullMarked;
