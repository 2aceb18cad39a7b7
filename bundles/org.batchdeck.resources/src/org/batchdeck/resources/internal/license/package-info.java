/** Licences: what is in use now, by whom, and how much of the time. */
@NullMarked
package org.batchdeck.resources.internal.license;

import org.jspecify.annotations.NullMarked;
