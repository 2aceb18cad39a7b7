/** Where the workbench explains a job. */
@NullMarked
package org.batchdeck.diagnostics.internal.explain.ui;

import org.jspecify.annotations.NullMarked;
