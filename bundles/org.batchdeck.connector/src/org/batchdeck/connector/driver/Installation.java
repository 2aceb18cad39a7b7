package org.batchdeck.connector.driver;

import java.util.List;

/**
 * How a scheduler's commands are recognized on a machine.
 *
 * @param telltale a command that no other scheduler has, such as {@code scontrol}
 * @param folders where it usually is when not on the PATH; each is a shell word, and may hold {@code *} and variables
 * @param variables those of the environment that choose the cluster; they are carried past a privilege prefix
 */
public record Installation(String telltale, List<String> folders, List<String> variables) {}
