/** The Settings view, the policy's editors, and reverting. */
@NullMarked
package org.batchdeck.policies.internal.setting.ui;

import org.jspecify.annotations.NullMarked;
