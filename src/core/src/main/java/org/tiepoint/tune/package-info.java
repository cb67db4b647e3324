@NullMarked
package org.tiepoint.tune;

import org.jspecify.annotations.NullMarked;
