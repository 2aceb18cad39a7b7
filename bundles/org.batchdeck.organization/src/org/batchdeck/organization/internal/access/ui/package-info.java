/** The access graph. */
@NullMarked
package org.batchdeck.organization.internal.access.ui;

import org.jspecify.annotations.NullMarked;
