/** The budgets' dialogs and their burn-down chart. */
@NullMarked
package org.batchdeck.organization.internal.budget.ui;

import org.jspecify.annotations.NullMarked;
