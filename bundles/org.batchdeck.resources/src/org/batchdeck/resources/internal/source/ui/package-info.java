/** The Sources view and its forms. */
@NullMarked
package org.batchdeck.resources.internal.source.ui;

import org.jspecify.annotations.NullMarked;
