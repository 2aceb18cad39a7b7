/** Who may use what, by the credentials and the lists of the queues, and the audit of that. */
@NullMarked
package org.batchdeck.organization.internal.access;

import org.jspecify.annotations.NullMarked;
