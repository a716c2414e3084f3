"""From one solution and one case to a result. Every command and pytest go through judge_case."""
