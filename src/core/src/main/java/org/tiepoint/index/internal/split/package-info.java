@NullMarked
package org.tiepoint.index.internal.split;

import org.jspecify.annotations.NullMarked;
