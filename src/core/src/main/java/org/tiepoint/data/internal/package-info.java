@NullMarked
package org.tiepoint.data.internal;

import org.jspecify.annotations.NullMarked;
