/** Forms, described by their fields. */
@NullMarked
package org.batchdeck.ui.form;

import org.jspecify.annotations.NullMarked;
