@NullMarked
package org.tiepoint.match;

import org.jspecify.annotations.NullMarked;
