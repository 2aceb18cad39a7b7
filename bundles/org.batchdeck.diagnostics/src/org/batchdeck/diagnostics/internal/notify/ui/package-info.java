/** The form that says where alerts go. */
@NullMarked
package org.batchdeck.diagnostics.internal.notify.ui;

import org.jspecify.annotations.NullMarked;
