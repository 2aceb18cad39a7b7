/** The actions on credentials, and the pages of their editor. */
@NullMarked
package org.batchdeck.organization.internal.credential.ui;

import org.jspecify.annotations.NullMarked;
