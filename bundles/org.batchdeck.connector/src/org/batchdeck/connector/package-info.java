/** What every bundle needs: the home folder, faults, and files that appear whole. */
@NullMarked
package org.batchdeck.connector;

import org.jspecify.annotations.NullMarked;
