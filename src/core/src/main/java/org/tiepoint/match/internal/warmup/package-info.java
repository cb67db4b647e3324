/** Has the JVM compile the matcher before it is needed. */
@NullMarked
package org.tiepoint.match.internal.warmup;

import org.jspecify.annotations.NullMarked;
