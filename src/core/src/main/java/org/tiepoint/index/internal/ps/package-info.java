@NullMarked
package org.tiepoint.index.internal.ps;

import org.jspecify.annotations.NullMarked;
