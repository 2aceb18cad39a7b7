/** The ways to open a run in the workbench. */
@NullMarked
package org.batchdeck.policies.internal.watch.ui;

import org.jspecify.annotations.NullMarked;
