/** What several rules share. */
@NullMarked
package org.batchdeck.diagnostics.internal.rule;

import org.jspecify.annotations.NullMarked;
