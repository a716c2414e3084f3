"""Write problems and cases into a workspace, from what the user or a browser supplies."""
