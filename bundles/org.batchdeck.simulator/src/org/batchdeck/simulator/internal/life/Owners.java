package org.batchdeck.simulator.internal.life;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Organization;
import org.batchdeck.simulator.internal.site.Qos;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.User;

/** Decides on whose behalf a job from outside runs, by the organization's defaults and access lists. */
public final class Owners {
    private Owners() {}

    /**
     * The settings with a user, a group and an account.
     *
     * @throws Fault when the user may not have those that are given
     */
    static Settings<JobSetting> resolve(Site site, Settings<JobSetting> given) {
        Organization organization = site.organization();
        String login = Rules.known(
                site,
                Credential.USER,
                given.text(JobSetting.USER).orElseGet(() -> site.busiestUser().login()));
        Rules.require(site.hasLogin(login), login + " has no login. " + Site.SPARE_LOGINS);
        List<String> accounts = organization.accountsOf(login);
        Rules.require(!accounts.isEmpty(), login + " has no account to charge.");
        return given.with(JobSetting.USER, login)
                .with(
                        JobSetting.GROUP,
                        among(given, JobSetting.GROUP, organization.groupsOf(login), login + " is only in group "))
                .with(JobSetting.ACCOUNT, among(given, JobSetting.ACCOUNT, accounts, login + " may only use account "));
    }

    /** @param resolved see {@link #resolve} */
    static User of(Settings<JobSetting> resolved) {
        return User.acting(
                resolved.text(JobSetting.USER).orElseThrow(),
                resolved.text(JobSetting.GROUP).orElseThrow(),
                resolved.text(JobSetting.ACCOUNT).orElseThrow());
    }

    /** The one that is given, or else the first of the defaults that the owner may have. */
    static String qos(Site site, Settings<JobSetting> resolved, DemoQueue queue) {
        Organization organization = site.organization();
        User user = of(resolved);
        List<Ref> chain = organization.chain(user);
        List<String> allowed = organization.qosOf(chain);
        String owner = user.login() + " in account " + user.account();
        Rules.require(!allowed.isEmpty(), owner + " may use no QoS.");
        if (resolved.has(JobSetting.QOS)) {
            Rules.known(site, Credential.QOS, resolved.text(JobSetting.QOS).orElseThrow());
            return among(resolved, JobSetting.QOS, allowed, owner + " may only use ");
        }
        return Stream.of(
                        queue == DemoQueue.LONG ? Qos.LONG.word() : "",
                        organization.nearest(chain, CredentialSetting.DEFAULT_QOS),
                        Qos.NORMAL.word())
                .filter(allowed::contains)
                .findFirst()
                .orElse(allowed.getFirst());
    }

    /** Of a job that names none: the owner's, or else the cluster's. */
    static Optional<DemoQueue> queue(Site site, Settings<JobSetting> resolved) {
        String word =
                site.organization().nearest(site.organization().chain(of(resolved)), CredentialSetting.DEFAULT_QUEUE);
        return site.layout().everNamed(word).filter(site.layout()::has).or(site.layout()::preferred);
    }

    /** With all that is open to some job of theirs. The default account comes first. */
    public static Identity identity(Site site, String login) {
        Organization organization = site.organization();
        if (!site.hasLogin(login)) {
            Rules.known(site, Credential.USER, login);
        }
        List<String> groups = organization.groupsOf(login);
        List<String> accounts = organization.accountsOf(login);
        Set<String> open = new HashSet<>();
        Set<String> services = new LinkedHashSet<>();
        for (String account : accounts) {
            for (String group : groups) {
                User user = User.acting(login, group, account);
                List<Ref> chain = organization.chain(user);
                for (String qos : organization.qosOf(chain)) {
                    services.add(qos);
                    for (DemoQueue queue : site.layout().queues()) {
                        if (organization.mayUse(chain, queue)
                                && site.layout().terms(queue).breach(user, qos, 1, 1) == null) {
                            open.add(queue.word());
                        }
                    }
                }
            }
        }
        return new Identity(
                login,
                List.copyOf(groups),
                List.copyOf(accounts),
                site.layout().queues().stream()
                        .map(DemoQueue::word)
                        .filter(open::contains)
                        .toList(),
                List.copyOf(services));
    }

    private static String among(Settings<JobSetting> given, JobSetting setting, List<String> allowed, String words) {
        String value = given.text(setting).orElse(allowed.getFirst());
        if (!allowed.contains(value)) {
            throw setting.refusal(words + String.join(" or ", allowed) + ".");
        }
        return value;
    }
}
