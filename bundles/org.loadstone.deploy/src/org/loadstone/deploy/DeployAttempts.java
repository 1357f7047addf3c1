package org.loadstone.deploy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.loadstone.deploy.schema.Deployed;
import org.loadstone.deploy.schema.Transition;

/** An interrupted deployment and the jobs that carried on with it, which one undo takes back together. */
final class DeployAttempts {
    private final List<JobStep> steps;

    /** What tells a step from any other, whichever job planned it. */
    private record Purpose(
            String location, DeployItem.Part part, String name, DeployItem.Action action, String before, String after) {
        static Purpose of(JobStep step) {
            DeployItem item = step.item();
            return new Purpose(
                    step.change().location(),
                    item.part(),
                    item.name(),
                    item.action(),
                    fingerprint(step, Transition::recordBefore),
                    fingerprint(step, Transition::recordAfter));
        }

        private static String fingerprint(JobStep step, Function<Transition, Deployed> side) {
            return step.transition().map(side).map(Deployed::fingerprint).orElse("");
        }

        /** Any other step is planned again only if it has not taken effect. */
        boolean canBeDoneTwice() {
            return action == DeployItem.Action.REPLACE && before.equals(after);
        }
    }

    DeployAttempts(List<JobStep> steps) {
        this.steps = steps;
    }

    List<JobStep> steps() {
        return steps;
    }

    /** With the steps of the next job in place of those that it repeats; empty if that job changed the databases in any other way. */
    Optional<DeployAttempts> carriedOnBy(List<JobStep> next) {
        Set<Purpose> repeated = purposes(next);
        Set<String> revisited = repeated.stream().map(Purpose::location).collect(Collectors.toSet());
        List<JobStep> rest = steps.stream()
                .filter(step -> !repeated.contains(Purpose.of(step)))
                .toList();
        // A database records no script, so whether one has run is told only by the rest of its location.
        boolean certain = repeated.stream().noneMatch(Purpose::canBeDoneTwice)
                && rest.stream()
                        .noneMatch(step -> step.scripted().isPresent()
                                && revisited.contains(step.change().location()));
        return certain && purposes(steps).containsAll(repeated)
                ? Optional.of(new DeployAttempts(
                        Stream.concat(rest.stream(), next.stream()).toList()))
                : Optional.empty();
    }

    private static Set<Purpose> purposes(List<JobStep> steps) {
        return steps.stream()
                .filter(step -> step.pin().isEmpty())
                .map(Purpose::of)
                .collect(Collectors.toSet());
    }
}
