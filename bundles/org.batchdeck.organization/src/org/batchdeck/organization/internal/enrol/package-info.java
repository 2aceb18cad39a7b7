/** Brings many people in at once: a new group, and users from a file. */
@NullMarked
package org.batchdeck.organization.internal.enrol;

import org.jspecify.annotations.NullMarked;
