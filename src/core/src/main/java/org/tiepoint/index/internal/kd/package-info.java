@NullMarked
package org.tiepoint.index.internal.kd;

import org.jspecify.annotations.NullMarked;
