/** Races against OpenCV on the descriptors of two images. */
@NullMarked
package org.tiepoint.cli.internal.bench;

import org.jspecify.annotations.NullMarked;
