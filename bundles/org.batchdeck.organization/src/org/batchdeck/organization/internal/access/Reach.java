package org.batchdeck.organization.internal.access;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;

/** Who can reach one credential, and what it can reach, link by link. */
public final class Reach {
    private final Rights rights;
    private final Credential centre;
    private final Map<List<Ref>, Step> steps = new LinkedHashMap<>();

    /** Of the centre. */
    public enum Side {
        REACHED_BY,
        REACHES
    }

    /** One link. */
    public record Step(Side side, Ref from, Ref to, Verdict verdict) {
        /** The end that is further from the centre. */
        public Ref outer() {
            return side == Side.REACHES ? to : from;
        }

        public Ref inner() {
            return side == Side.REACHES ? from : to;
        }
    }

    private Reach(Rights rights, Credential centre) {
        this.rights = rights;
        this.centre = centre;
    }

    /** On each side, what is allowed comes first. */
    public static List<Step> of(Rights rights, Ref centre, Set<Side> sides) {
        Reach reach = new Reach(rights, rights.get(centre));
        if (sides.contains(Side.REACHED_BY)) {
            reach.backwards();
        }
        if (sides.contains(Side.REACHES) && !centre.kind().equals(Credential.QUEUE)) {
            reach.forwards();
        }
        return reach.steps.values().stream()
                .sorted(Comparator.comparing(Step::side)
                        .thenComparing(step -> step.verdict().state())
                        .thenComparing(step -> step.outer().kind())
                        .thenComparing(step -> step.outer().name(), NaturalOrder::compare))
                .toList();
    }

    /** A few words on the credential itself. */
    public static String summary(Rights rights, Ref centre) {
        return gateOf(rights, centre)
                .map(Gate::words)
                .orElseGet(() -> centre.kind().equals(Credential.USER)
                        ? Words.count(rights.accountsOf(rights.get(centre)).size(), "account")
                        : centre.kind().equals(Credential.QOS)
                                ? "quality of service"
                                : Words.count(
                                        rights.membersOf(centre).stream()
                                                .filter(one -> !Rights.isPlace(one))
                                                .count(),
                                        "direct member"));
    }

    private static Optional<Gate> gateOf(Rights rights, Ref ref) {
        return rights.gates().stream().filter(gate -> gate.ref().equals(ref)).findFirst();
    }

    private void forwards() {
        memberships(
                Side.REACHES, one -> rights.above(one).stream().map(rights::get).toList());
        List<Seat> seats = rights.seatsOf(centre);
        for (Seat seat : seats) {
            Ref giver = Rights.isPlace(rights.get(seat.qos().giver())) || Rights.isPlace(centre)
                    ? centre.ref()
                    : seat.qos().giver();
            seat.qos()
                    .names()
                    .forEach(name -> add(
                            Side.REACHES,
                            giver,
                            new Ref(Credential.QOS, name),
                            Verdict.allowed(seat.qos().why())));
        }
        for (Gate gate : rights.gates()) {
            Map<Seat, Verdict> open = admitted(seats, gate::on);
            for (Seat seat : open.isEmpty() ? seats : open.keySet()) {
                Verdict verdict = gate.on(seat);

                add(
                        Side.REACHES,
                        seat.account().filter(any -> !Rights.isPlace(centre)).orElse(centre.ref()),
                        gate.ref(),
                        verdict);
            }
        }
    }

    private void backwards() {
        if (gateOf(rights, centre.ref()).orElse(null) instanceof Gate gate) {
            submitters(gate::on);
            gate.named().forEach((ref, verdict) -> add(Side.REACHED_BY, rights.resolved(ref), gate.ref(), verdict));
        } else if (centre.kind().equals(Credential.QOS)) {
            submitters(seat -> new Verdict(
                    seat.qos().names().contains(centre.name()) ? Verdict.State.ALLOWED : Verdict.State.BARRED,
                    seat.qos().why()));
        } else {
            memberships(Side.REACHED_BY, one -> rights.membersOf(one.ref()));
        }
    }

    /** A user is drawn behind their account, unless they get in although it does not. */
    private void submitters(Function<Seat, Verdict> judge) {
        Map<Ref, Verdict> accounts = new HashMap<>();
        for (Credential account : rights.of(Credential.ACCOUNT)) {
            Verdict verdict = judge.apply(rights.seatsOf(account).getFirst());
            if (!verdict.isBarred()) {
                accounts.put(account.ref(), verdict);
                add(Side.REACHED_BY, account.ref(), centre.ref(), verdict);
            }
        }
        for (Credential user : rights.of(Credential.USER)) {
            admitted(rights.seatsOf(user), judge).forEach((seat, verdict) -> {
                Ref through = seat.account().filter(accounts::containsKey).orElse(centre.ref());
                add(
                        Side.REACHED_BY,
                        user.ref(),
                        through,
                        verdict.equals(accounts.get(through)) && verdict.state() == Verdict.State.ALLOWED
                                ? Verdict.allowed(membership(user.ref(), through))
                                : verdict);
            });
        }
    }

    /** A user's place in an account is no step of its own, since the user names that account too. */
    private void memberships(Side side, Function<Credential, List<Credential>> next) {
        Set<Ref> seen = new HashSet<>(Set.of(centre.ref()));
        Deque<Credential> waiting = new ArrayDeque<>(List.of(centre));
        while (waiting.poll() instanceof Credential near) {
            for (Credential far : next.apply(near)) {
                if (!Rights.isPlace(far) && !far.ref().equals(centre.ref())) {
                    Ref from = side == Side.REACHES ? near.ref() : far.ref();
                    Ref to = side == Side.REACHES ? far.ref() : near.ref();
                    add(side, from, to, Verdict.allowed(membership(from, to)));
                    if (seen.add(far.ref())) {
                        waiting.add(far);
                    }
                }
            }
        }
    }

    /** A job with no account is worth a link only when there is no other way. */
    private static Map<Seat, Verdict> admitted(List<Seat> seats, Function<Seat, Verdict> judge) {
        Map<Seat, Verdict> open = new LinkedHashMap<>();
        for (Seat seat : seats) {
            Verdict verdict = judge.apply(seat);
            if (!verdict.isBarred() && (open.isEmpty() || !seat.doubtful())) {
                open.put(seat, verdict);
            }
        }
        return open;
    }

    private String membership(Ref from, Ref to) {
        if (Rights.isOpen(rights.get(to))) {
            return to.name() + " is open to everyone";
        }
        if (to.kind().equals(Credential.ACCOUNT)
                && !from.kind().equals(Credential.USER)
                && !from.kind().equals(Credential.ACCOUNT)
                && !Rights.isPlace(rights.get(from))) {
            return "members of " + from.name() + " may charge " + to.name();
        }
        if (!from.kind().equals(Credential.USER) || !to.kind().equals(Credential.ACCOUNT)) {
            return from.name() + (from.kind().equals(to.kind()) ? " is part of " : " is in ") + to.name();
        }
        return from.name()
                + (to.name().equals(rights.get(from).settings().get(CredentialSetting.DEFAULT_ACCOUNT.id()))
                        ? "'s default is " + to.name()
                        : " may charge " + to.name());
    }

    private void add(Side side, Ref from, Ref to, Verdict verdict) {
        steps.merge(
                List.of(from, to),
                new Step(side, from, to, verdict),
                (first, later) ->
                        new Step(first.side(), from, to, first.verdict().orBetter(verdict)));
    }
}
