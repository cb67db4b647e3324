/** Readers of descriptor files. Not API. */
@NullMarked
package org.tiepoint.cli.internal.files;

import org.jspecify.annotations.NullMarked;
