/** The Fair Share view. */
@NullMarked
package org.batchdeck.policies.internal.share.ui;

import org.jspecify.annotations.NullMarked;
