@NullMarked
package org.tiepoint.kernel.internal;

import org.jspecify.annotations.NullMarked;
