@NullMarked
package org.tiepoint.index.internal.tree.ps;

import org.jspecify.annotations.NullMarked;
