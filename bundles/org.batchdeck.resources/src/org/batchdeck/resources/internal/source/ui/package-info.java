/** The forms that add, edit and remove a source. */
@NullMarked
package org.batchdeck.resources.internal.source.ui;

import org.jspecify.annotations.NullMarked;
