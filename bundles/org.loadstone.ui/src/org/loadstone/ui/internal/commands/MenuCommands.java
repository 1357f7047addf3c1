package org.loadstone.ui.internal.commands;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.commands.ParameterizedCommand;
import org.eclipse.core.commands.common.NotDefinedException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.ui.commands.ICommandService;
import org.loadstone.model.design.Kind;
import org.loadstone.ui.Ids;
import org.loadstone.ui.Labels;

/** The commands of the product's main menu, which leaves out the many that the platform defines for an IDE. */
final class MenuCommands {
    private static final String MENU = "menu:";

    private final ICommandService commands;
    private final Map<String, String> menuNames = new HashMap<>();
    private final List<Declared> declared = new ArrayList<>();

    record Entry(String label, String menu, ParameterizedCommand command) {}

    private record Declared(IConfigurationElement item, String menu) {}

    MenuCommands(ICommandService commands) {
        this.commands = commands;
        for (IConfigurationElement contribution :
                Platform.getExtensionRegistry().getConfigurationElementsFor("org.eclipse.ui.menus")) {
            String location = Objects.toString(contribution.getAttribute("locationURI"), "");
            if (contribution.getContributor().getName().startsWith(Ids.BUNDLE) && location.startsWith(MENU)) {
                collect(contribution, location.substring(MENU.length()).split("\\?")[0]);
            }
        }
    }

    private void collect(IConfigurationElement parent, String menu) {
        Stream.of(parent.getChildren("command")).forEach(item -> declared.add(new Declared(item, menu)));
        for (IConfigurationElement inner : parent.getChildren("menu")) {
            menuNames.put(inner.getAttribute("id"), LegacyActionTools.removeMnemonics(inner.getAttribute("label")));
            collect(inner, inner.getAttribute("id"));
        }
    }

    /** Those that can run now, by their label. */
    List<Entry> enabled() {
        Stream<Entry> creations = Stream.of(Kind.values())
                .map(kind -> new Entry(
                        "New " + Labels.title(kind),
                        "File",
                        command(Ids.BUNDLE + ".new", Map.of("kind", kind.word()))));
        return Stream.concat(
                        declared.stream()
                                .filter(item -> menuNames.containsKey(item.menu()))
                                .map(this::entry),
                        creations)
                .filter(entry -> entry.command().getCommand().isEnabled())
                .filter(entry -> !entry.command().getId().equals("org.eclipse.ui.window.quickAccess"))
                .sorted(Comparator.comparing(Entry::label))
                .toList();
    }

    private Entry entry(Declared found) {
        ParameterizedCommand command = command(
                found.item().getAttribute("commandId"),
                Stream.of(found.item().getChildren("parameter"))
                        .collect(Collectors.toMap(
                                value -> value.getAttribute("name"), value -> value.getAttribute("value"))));
        String label = found.item().getAttribute("label");
        try {
            return new Entry(
                    label == null ? command.getCommand().getName() : LegacyActionTools.removeMnemonics(label),
                    menuNames.get(found.menu()),
                    command);
        } catch (NotDefinedException e) {
            throw new IllegalStateException(e);
        }
    }

    private ParameterizedCommand command(String id, Map<String, String> parameters) {
        return ParameterizedCommand.generateCommand(commands.getCommand(id), parameters);
    }
}
