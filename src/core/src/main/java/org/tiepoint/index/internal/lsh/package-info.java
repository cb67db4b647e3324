@NullMarked
package org.tiepoint.index.internal.lsh;

import org.jspecify.annotations.NullMarked;
