/** OpenCV's FileStorage: its dialects of YAML, XML and JSON. */
@NullMarked
package org.tiepoint.compat.internal.storage;

import org.jspecify.annotations.NullMarked;
