/** What every command shares: its report, its threads, and how it fails or is stopped. Not API. */
@NullMarked
package org.tiepoint.cli.internal.console;

import org.jspecify.annotations.NullMarked;
