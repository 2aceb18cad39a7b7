/** When the waiting jobs will start. */
@NullMarked
package org.batchdeck.policies.internal.forecast;

import org.jspecify.annotations.NullMarked;
