"""Starting Annie with the machine, by systemd or launchd."""
