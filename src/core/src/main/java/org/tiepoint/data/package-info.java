@NullMarked
package org.tiepoint.data;

import org.jspecify.annotations.NullMarked;
