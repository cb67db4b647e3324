package org.tiepoint.cli.internal.commands;

import picocli.CommandLine.Command;

/** The commands that work on a saved model. */
@Command(
    name = "model",
    description = "See or change a model, without detecting its images again.",
    subcommands = {
      ModelInfoCommand.class,
      ModelAddCommand.class,
      ModelRemoveCommand.class,
      ModelSyncCommand.class
    },
    footer = {
      "%nExample:",
      "  tiepoint model info photos.tpm",
      "  tiepoint model add photos.tpm new.jpg",
      "  tiepoint model remove photos.tpm old.jpg",
      "  tiepoint model sync photos.tpm photos"
    })
public final class ModelCommand {
  ModelCommand() {}
}
