/** What the commands share: images, detectors, progress and plots. Not API. */
@NullMarked
package org.tiepoint.cli.internal;

import org.jspecify.annotations.NullMarked;
