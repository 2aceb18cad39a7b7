/** A policy's settings and things, their history, and the commands that change them. */
@NullMarked
package org.batchdeck.policies.internal.setting;

import org.jspecify.annotations.NullMarked;
