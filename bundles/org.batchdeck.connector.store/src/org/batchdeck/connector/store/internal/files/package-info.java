/** A cluster's folder: its manifest, its data files and the rules for changing them. */
@NullMarked
package org.batchdeck.connector.store.internal.files;

import org.jspecify.annotations.NullMarked;
