/** The Health view. */
@NullMarked
package org.batchdeck.diagnostics.internal.health.ui;

import org.jspecify.annotations.NullMarked;
