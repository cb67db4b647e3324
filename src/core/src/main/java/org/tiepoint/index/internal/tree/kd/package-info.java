@NullMarked
package org.tiepoint.index.internal.tree.kd;

import org.jspecify.annotations.NullMarked;
