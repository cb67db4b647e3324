/** The kernel sets, the layouts that they read, and the choice between them. */
@NullMarked
package org.tiepoint.kernel.internal.simd;

import org.jspecify.annotations.NullMarked;
