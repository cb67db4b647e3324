@NullMarked
package org.tiepoint.index.internal.forest;

import org.jspecify.annotations.NullMarked;
