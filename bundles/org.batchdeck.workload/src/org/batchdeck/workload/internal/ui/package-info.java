/** The Workload area's actions in the workbench. */
@NullMarked
package org.batchdeck.workload.internal.ui;

import org.jspecify.annotations.NullMarked;
