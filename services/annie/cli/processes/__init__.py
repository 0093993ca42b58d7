"""Starting, watching and stopping a home's processes."""
