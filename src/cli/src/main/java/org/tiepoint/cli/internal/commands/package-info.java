/** The commands match, index, query and tune. Not API. */
@NullMarked
package org.tiepoint.cli.internal.commands;

import org.jspecify.annotations.NullMarked;
