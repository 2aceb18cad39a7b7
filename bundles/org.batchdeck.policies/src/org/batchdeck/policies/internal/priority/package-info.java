/** How waiting jobs' priorities are made up, and how other weights would rank them. */
@NullMarked
package org.batchdeck.policies.internal.priority;

import org.jspecify.annotations.NullMarked;
