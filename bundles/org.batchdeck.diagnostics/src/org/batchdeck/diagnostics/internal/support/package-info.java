/** The support bundle. */
@NullMarked
package org.batchdeck.diagnostics.internal.support;

import org.jspecify.annotations.NullMarked;
