/** What a model knows of the files that it was made from, and of how they were detected. */
@NullMarked
package org.tiepoint.cli.internal.library;

import org.jspecify.annotations.NullMarked;
