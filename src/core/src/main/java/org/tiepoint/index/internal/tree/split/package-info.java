@NullMarked
package org.tiepoint.index.internal.tree.split;

import org.jspecify.annotations.NullMarked;
