/** A FlexLM licence server as a source, read through lmstat. */
@NullMarked
package org.batchdeck.resources.internal.flexlm;

import org.jspecify.annotations.NullMarked;
