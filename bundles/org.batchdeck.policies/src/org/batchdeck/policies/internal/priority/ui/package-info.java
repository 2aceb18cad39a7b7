/** The Priorities view, a job's priority, and the queue beside the Priority editor. */
@NullMarked
package org.batchdeck.policies.internal.priority.ui;

import org.jspecify.annotations.NullMarked;
