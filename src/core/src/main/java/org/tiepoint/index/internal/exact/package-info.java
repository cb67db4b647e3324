@NullMarked
package org.tiepoint.index.internal.exact;

import org.jspecify.annotations.NullMarked;
