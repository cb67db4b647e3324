@NullMarked
package org.tiepoint.index;

import org.jspecify.annotations.NullMarked;
