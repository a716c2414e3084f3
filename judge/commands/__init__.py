"""One file a command, each with declare(parser) and a main(arguments) that returns the status."""
