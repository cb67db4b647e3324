/** OpenCV's FileStorage files, and the matcher settings that they hold. */
@NullMarked
package org.tiepoint.compat.internal.settings;

import org.jspecify.annotations.NullMarked;
