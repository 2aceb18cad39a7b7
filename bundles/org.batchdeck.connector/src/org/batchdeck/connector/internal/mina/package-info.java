/** The built-in SSH client. Only this package touches Apache MINA SSHD, so only an SSH profile loads it. */
@NullMarked
package org.batchdeck.connector.internal.mina;

import org.jspecify.annotations.NullMarked;
