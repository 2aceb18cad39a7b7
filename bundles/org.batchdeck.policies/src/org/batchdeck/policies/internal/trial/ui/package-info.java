/** The What If and Sweep views. */
@NullMarked
package org.batchdeck.policies.internal.trial.ui;

import org.jspecify.annotations.NullMarked;
