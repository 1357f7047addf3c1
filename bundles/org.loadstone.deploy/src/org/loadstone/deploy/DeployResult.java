package org.loadstone.deploy;

import java.util.List;

/** @param items in the order of their statements */
public record DeployResult(String configuration, boolean dryRun, List<DeployItem> items) {
    public List<DeployItem> with(DeployItem.Action action) {
        return items.stream().filter(item -> item.action() == action).toList();
    }

    public boolean succeeded() {
        return with(DeployItem.Action.REFUSED).isEmpty();
    }

    public String script() {
        StringBuilder script = new StringBuilder();
        String location = null;
        for (DeployItem item : items) {
            if (!item.statements().isEmpty() && !item.table().location().equals(location)) {
                location = item.table().location();
                script.append("-- location ").append(location).append("\n\n");
            }
            item.statements().forEach(sql -> script.append(sql).append(sql.contains("--") ? "\n;\n\n" : ";\n\n"));
        }
        return script.toString();
    }

    public String summary() {
        return (dryRun ? "Would deploy to " : "Deployed to ") + configuration + ": "
                + with(DeployItem.Action.CREATE).size() + " created, "
                + with(DeployItem.Action.CHANGE).size() + " changed, "
                + with(DeployItem.Action.NONE).size() + " unchanged"
                + (succeeded() ? "." : ", " + with(DeployItem.Action.REFUSED).size() + " refused.");
    }
}
