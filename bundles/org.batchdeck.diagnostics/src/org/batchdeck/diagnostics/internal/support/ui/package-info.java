/** The support bundle's dialog. */
@NullMarked
package org.batchdeck.diagnostics.internal.support.ui;

import org.jspecify.annotations.NullMarked;
