package org.loadstone.cli;

import picocli.CommandLine.Command;

@Command(
        description = "Make, compare, apply and revert patches.",
        subcommands = {
            PatchMaking.Create.class, PatchMaking.Add.class, PatchMaking.Remove.class, PatchMaking.Inactivate.class,
                    PatchMaking.AddChild.class,
            PatchMaking.Close.class, PatchMaking.Reopen.class, PatchMaking.Export.class, PatchApplying.Diff.class,
                    PatchApplying.Apply.class,
            PatchApplying.Revert.class, PatchListing.ListAll.class, PatchListing.Show.class
        })
final class PatchCommand {
    private PatchCommand() {}
}
