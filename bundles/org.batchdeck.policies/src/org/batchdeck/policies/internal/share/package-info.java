/** Fair shares as they stand. */
@NullMarked
package org.batchdeck.policies.internal.share;

import org.jspecify.annotations.NullMarked;
