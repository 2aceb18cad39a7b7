/** The dialogs for a new group and for users from a file. */
@NullMarked
package org.batchdeck.organization.internal.enrol.ui;

import org.jspecify.annotations.NullMarked;
