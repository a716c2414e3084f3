"""Run any program under limits. Nothing here imports the rest of the judge."""
