/** The commands that match many images for structure from motion. Not API. */
@NullMarked
package org.tiepoint.cli.internal.sfm;

import org.jspecify.annotations.NullMarked;
