@NullMarked
package org.tiepoint.index.internal.ivf;

import org.jspecify.annotations.NullMarked;
