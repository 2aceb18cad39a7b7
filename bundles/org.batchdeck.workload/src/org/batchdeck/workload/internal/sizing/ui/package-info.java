/** The job editor's page for replays. */
@NullMarked
package org.batchdeck.workload.internal.sizing.ui;

import org.jspecify.annotations.NullMarked;
