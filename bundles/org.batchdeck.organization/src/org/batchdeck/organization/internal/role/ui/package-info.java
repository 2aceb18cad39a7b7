/** Editing and assigning roles on screen. */
@NullMarked
package org.batchdeck.organization.internal.role.ui;

import org.jspecify.annotations.NullMarked;
