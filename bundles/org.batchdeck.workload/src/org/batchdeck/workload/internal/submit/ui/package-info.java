/** The form that submits a job, and its dialogs for outlines. */
@NullMarked
package org.batchdeck.workload.internal.submit.ui;

import org.jspecify.annotations.NullMarked;
