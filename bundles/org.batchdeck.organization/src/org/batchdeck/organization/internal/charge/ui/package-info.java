/** The views and forms of rates and statements. */
@NullMarked
package org.batchdeck.organization.internal.charge.ui;

import org.jspecify.annotations.NullMarked;
