@NullMarked
package org.tiepoint.opencv;

import org.jspecify.annotations.NullMarked;
