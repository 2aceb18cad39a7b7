/** The roles and their holders, as tables and commands. */
@NullMarked
package org.batchdeck.organization.internal.role;

import org.jspecify.annotations.NullMarked;
