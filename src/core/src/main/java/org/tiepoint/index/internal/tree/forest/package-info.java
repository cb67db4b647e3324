@NullMarked
package org.tiepoint.index.internal.tree.forest;

import org.jspecify.annotations.NullMarked;
