/** The one way in which commands find and read their inputs. Not API. */
@NullMarked
package org.tiepoint.cli.internal.inputs;

import org.jspecify.annotations.NullMarked;
