/** The shared calendar: blocks whose width is their time, whose height is their size and whose colour is their group. */
@NullMarked
package org.batchdeck.ui.calendar;

import org.jspecify.annotations.NullMarked;
