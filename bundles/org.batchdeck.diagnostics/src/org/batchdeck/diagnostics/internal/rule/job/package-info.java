/** The rules about jobs. */
@NullMarked
package org.batchdeck.diagnostics.internal.rule.job;

import org.jspecify.annotations.NullMarked;
