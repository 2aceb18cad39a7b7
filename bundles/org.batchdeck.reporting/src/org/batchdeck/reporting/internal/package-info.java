/** Finds report designs and reads their figures; nothing here starts BIRT. */
@NullMarked
package org.batchdeck.reporting.internal;

import org.jspecify.annotations.NullMarked;
