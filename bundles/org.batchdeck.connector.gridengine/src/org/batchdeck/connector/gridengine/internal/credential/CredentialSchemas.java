package org.batchdeck.connector.gridengine.internal.credential;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What Grid Engine holds of each kind of credential, and why it lacks the rest. */
public final class CredentialSchemas {
    public static final String NO_CAP =
            "Grid Engine's quotas limit what jobs hold at once, not what they have used, so it cannot enforce a budget.";

    static final String DEPARTMENT = "department";
    static final String ACCESS_LIST = "access-list";
    static final String QUOTA = "quota";

    static final String PERMANENT = "permanent";
    static final String AUTOMATIC = "automatic";
    static final String NO_RECORD = "none";

    static final Setting SHARE = Property.like(CredentialSetting.SHARE)
            .taking(ValueForm.WHOLE)
            .usually("0")
            .helping("Its functional shares, against the others of its kind.");
    static final Setting TICKETS = Property.of(
                    "OVERRIDE_TICKETS",
                    "Priority",
                    "Override tickets",
                    ValueForm.WHOLE,
                    "They raise the priority of its jobs.")
            .usually("0");
    static final Setting DEFAULT_PROJECT =
            Property.like(CredentialSetting.DEFAULT_ACCOUNT).helping("The project of a job that names none.");
    static final Setting MAX_CORES =
            Property.like(CredentialSetting.MAX_CORES).helping("Slots held at once, by a quota set of its own.");
    static final Setting MAX_GPUS =
            Property.like(CredentialSetting.MAX_GPUS).helping("Held at once, by a quota set of its own.");
    static final Setting MAX_SUBMITTED =
            Property.of("MAX_SUBMITTED_JOBS", "Limits", "Most submitted jobs", ValueForm.WHOLE, "Running or pending.");
    static final Setting LEVEL = Property.like(CredentialSetting.LEVEL)
            .usually("none")
            .helping("An administrator is one of Grid Engine's managers.");
    static final Setting RECORD = Property.of(
                    "RECORD",
                    "Administration",
                    "User record",
                    ValueForm.CHOICE,
                    "Grid Engine deletes an automatic one, with its shares, some time after the user's last job.",
                    PERMANENT,
                    AUTOMATIC,
                    NO_RECORD)
            .usually(PERMANENT);
    static final Setting PROJECTS = Property.like(CredentialSetting.ACCOUNT_LIST)
            .helping("The projects that name it among their users. Access lists may open others.");
    static final Setting LISTS =
            Property.of("ACCESS_LISTS", "Access", "Access lists", ValueForm.NAMES, "Those that it is in.");
    static final Setting IN_DEPARTMENT =
            Property.of("DEPARTMENT", "Access", "Department", ValueForm.NAME, "The one that it is in.");
    static final Setting MEMBERS =
            Property.like(CredentialSetting.MEMBERS).helping("Users, and primary Unix groups as @NAME.");
    static final Setting OPEN = Property.of(
            "OPEN",
            "Access",
            "Open to everyone",
            ValueForm.FLAG,
            "Otherwise only its users and those of its access lists may use it.");
    static final Setting ADMITTED =
            Property.of("USER_LISTS", "Access", "Access lists", ValueForm.NAMES, "Their members may use it too.");
    static final Setting DENIED = Property.of(
            "XUSER_LISTS",
            "Access",
            "Denied access lists",
            ValueForm.NAMES,
            "Their members may not use it, whatever else admits them.");
    static final Setting ALSO_LIST = Property.of(
            "ALSO_ACCESS_LIST", "Access", "Also an access list", ValueForm.FLAG, "For queues and projects to name.");
    static final Setting RULES = new Rules();
    static final Setting DISABLED =
            Property.of("DISABLED", "Limits", "Disabled", ValueForm.FLAG, "Its rules do not count.");
    static final Setting DESCRIPTION = Property.like(CredentialSetting.COMMENT).helping("The set's description.");

    /** The settings that are one line of a project, a department or a user record. */
    static final List<Attribute> ATTRIBUTES = List.of(
            new Attribute(SHARE, "fshare", "0"),
            new Attribute(TICKETS, "oticket", "0"),
            new Attribute(DEFAULT_PROJECT, "default_project", Directory.NONE));

    private static final String NO_QOS = "Grid Engine has no QoS.";

    public static final List<Schema> ALL = List.of(
            schema(
                    Credential.USER,
                    "user",
                    PROJECTS,
                    LISTS,
                    IN_DEPARTMENT,
                    DEFAULT_PROJECT,
                    SHARE,
                    TICKETS,
                    MAX_CORES,
                    MAX_GPUS,
                    LEVEL,
                    RECORD),
            schema(Credential.GROUP, "group", PROJECTS, LISTS, IN_DEPARTMENT),
            schema(Credential.ACCOUNT, "project", MEMBERS, OPEN, ADMITTED, DENIED, SHARE, TICKETS, MAX_CORES, MAX_GPUS),
            schema(DEPARTMENT, "department", MEMBERS, ALSO_LIST, SHARE, TICKETS),
            schema(ACCESS_LIST, "access list", MEMBERS),
            schema(QUOTA, "quota set", RULES, DISABLED, DESCRIPTION),
            new Schema(
                    CredentialKind.QOS,
                    "QoS",
                    List.of(),
                    Set.of(),
                    Stream.<Setting>concat(Stream.of(QosSetting.values()), common())
                            .collect(Collectors.toMap(one -> one, one -> NO_QOS)),
                    Stream.of(EditAction.Verb.values()).collect(Collectors.toMap(verb -> verb, verb -> NO_QOS))));

    private CredentialSchemas() {}

    private static Stream<CredentialSetting> common() {
        return Stream.of(CredentialSetting.values()).filter(one -> !CredentialKind.KEEPABLE.contains(one));
    }

    private static Schema schema(String kind, String noun, Setting... settings) {
        Set<String> ids = Stream.of(settings).map(Setting::id).collect(Collectors.toSet());
        Map<Setting, String> lacking = new HashMap<>();
        common().filter(one -> !ids.contains(one.id())).forEach(one -> lacking.put(one, whyNot(one, kind)));
        if (kind.equals(Credential.USER)) {
            lacking.put(MAX_SUBMITTED, "In Grid Engine it is the same for all users: the scheduler's max_u_jobs.");
        }
        return new Schema(new CredentialKind(kind), noun, List.of(settings), Set.of(), Map.copyOf(lacking), Map.of());
    }

    private static String whyNot(CredentialSetting setting, String kind) {
        return switch (setting) {
            case PARENT -> "Grid Engine's projects are not nested.";
            case MEMBERS ->
                kind.equals(Credential.GROUP)
                        ? "A Unix group's users come from the operating system."
                        : "In Grid Engine only projects, departments and access lists have users.";
            case ACCOUNT_LIST -> "In Grid Engine a project names the users and access lists that it admits.";
            case QOS_LIST, DEFAULT_QOS -> NO_QOS;
            case QUEUE_LIST, PARTITION_LIST ->
                "In Grid Engine a queue or a node names the projects and access lists that it admits.";
            case RESERVATION -> "Grid Engine cannot confine jobs to a reservation.";
            case DEFAULT_ACCOUNT -> "In Grid Engine only a user has a default project.";
            case DEFAULT_QUEUE -> "Grid Engine has no default queue: a job goes to any that suits it.";
            case PRIORITY -> "Grid Engine raises priority by the override tickets of users, projects and departments.";
            case SHARE -> "In Grid Engine only users, projects and departments have shares.";
            case SHARE_KIND -> "Grid Engine's shares are always targets.";
            case MAX_JOBS ->
                "Grid Engine's quotas count slots and consumables, not jobs; the scheduler's maxujobs limits all users alike.";
            case MAX_CORES, MAX_GPUS ->
                "Grid Engine limits an access list or a department by a rule of a quota set, such as users @NAME to slots=8.";
            case MAX_NODES_HELD -> "Grid Engine's quotas cannot count nodes.";
            case MAX_CORE_TIME -> "Grid Engine's quotas cannot count core time.";
            case SOFT_JOBS, SOFT_CORES, SOFT_NODES, SOFT_GPUS, SOFT_CORE_TIME ->
                "Grid Engine has no soft limits on what jobs hold.";
            case LEVEL -> "In Grid Engine only users are managers or operators.";
            case COORDINATORS -> "Grid Engine has no coordinators, only managers and operators of the whole cluster.";
            default -> "Grid Engine has no such setting.";
        };
    }
}
