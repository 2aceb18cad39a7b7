/** The rules about nodes. */
@NullMarked
package org.batchdeck.diagnostics.internal.rule.node;

import org.jspecify.annotations.NullMarked;
