/** Knows every index family, and chooses among them. */
@NullMarked
package org.tiepoint.index.internal.plan;

import org.jspecify.annotations.NullMarked;
