@NullMarked
package org.tiepoint.compat.internal;

import org.jspecify.annotations.NullMarked;
